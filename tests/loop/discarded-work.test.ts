import { expect, test } from "vitest";
import { unintended } from "../../src/loop/claim/discarded-work.ts";

const code = { path: "src/a.js", role: "code", before: "old\nmine\n", after: "old\n" };
const draft = { path: "draft.md", role: "code", before: "mine\n" };
const other = (after: string, role = "code") => ({ path: "b.js", role, before: "", after });

test.for([
  ["nothing failed", code, [], "add b", false, true],
  ["other code was the fix", code, [other("fix")], "fix it", true, true],
  ["it is a document", draft, [], "fix it", true, true],
  ["it is binary", { path: "a.xlsx", role: "code", status: "deleted" }, [], "fix it", true, true],
  ["the task names a file beside it", code, [], "extend src/b.js", false, true],
  ["the task names its folder", code, [], "delete the src/ folder", false, false],
  ["it was the fault", code, [other("test", "test")], "fix it", true, false],
  ["the task names it", draft, [], "delete draft.md", false, false],
  ["its lines moved", code, [other("  mine\n")], "tidy up", false, false],
])("whether undoing the user's edit counts when %s", ([, edit, others, task, failed, counts]) => {
  const undone = [{ ...edit, oldBlob: "mine", blob: "committed" }];
  expect(unintended(undone, others, task, failed)).toEqual(counts ? undone : []);
});
