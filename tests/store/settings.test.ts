import { expect, test } from "vitest";
import { readSettings } from "../../src/store/settings.ts";
import { temporaryFolder, writeFiles } from "../host/support/index.ts";

function settingsOf(user: string, project = "") {
  const [home, root] = [temporaryFolder(), temporaryFolder()];
  writeFiles(home, { ".claude/pawl.local.md": user });
  writeFiles(root, { ".claude/pawl.local.md": project });
  return readSettings(root, home);
}

test("the project's file wins, except where only the user may decide", () => {
  const settings = settingsOf("---\nmax_iterations: 5\n---\n", "---\nmax_iterations: 7\nauto_resume: true\n---\n");
  expect(settings).toMatchObject({ max_iterations: 7, auto_resume: false });
});

test("a byte-order mark, CRLF and comments read as clean", () => {
  expect(settingsOf("\uFEFF---\r\n# mine\r\nmax_iterations: 5 # few\r\n---\r\nNotes.\r\n").max_iterations).toBe(5);
});

test.for([
  ["---\nmax_iterations: many\n---\n", /pawl\.local\.md: max_iterations must be a whole number.*"many"/],
  ["---\nauto_resum: true\n---\n", /pawl\.local\.md: unknown setting "auto_resum".*auto_resume/],
  ["max_iterations: 5\n", /no front matter/],
])("%j is refused by name", ([text, message]) => expect(() => settingsOf(text)).toThrow(message));
