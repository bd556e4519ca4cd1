import { expect, test } from "vitest";
import { unintended } from "../../src/loop/claim/discarded-work.ts";

const code = { path: "src/a.js", role: "code", before: "old\nmine\n", after: "old\n" };
const draft = { path: "draft.md", role: "code", before: "mine\n" };
const other = (after: string, role = "code") => ({ path: "b.js", role, before: "", after });

test.for([
  ["nothing failed", code, [], "add b", false, true],
  ["other code was the fix", code, [other("fix")], "fix it", true, true],
  ["it is a document", draft, [], "fix it", true, true],
  ["it was the fault", code, [other("test", "test")], "fix it", true, false],
  ["the task names it", draft, [], "delete draft.md", false, false],
  ["its lines moved", code, [other("  mine\n")], "tidy up", false, false],
])("whether undoing the user's edit counts when %s", ([, edit, others, task, failed, counts]) => {
  expect(unintended([edit], others, task, failed)).toEqual(counts ? [edit] : []);
});
