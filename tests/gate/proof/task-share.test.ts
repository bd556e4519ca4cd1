import { expect, test } from "vitest";
import { taskOf } from "../../../src/gate/proof/work.ts";

const edits = (...paths: string[]) => paths.map((path) => ({ path }));

test.for([
  ["an earlier task wrote", "earlier.test.js", "-PP", false],
  ["an earlier task left failing", "earlier.test.js", "FP", true],
  ["an earlier task left skipped", "earlier.test.js", "SP", true],
  ["no gate has run", "earlier.test.js", "--", true],
  ["is in a file of this task, which a refused claim ran", "own.test.js", "-P", true],
  ["is in a file that no task changed", "computed.test.js", "-P", true],
  ["has no file", undefined, "-P", true],
])("whether a task tries a new test that %s", ([, file, history, isTried]) => {
  const added = [{ id: "a", file }];
  const whole = {
    added,
    edits: edits("earlier.test.js", "own.test.js"),
    terms: { ledger: { tests: { a: { history } } } },
  };
  expect(taskOf(whole, edits("own.test.js")).added).toEqual(isTried ? added : []);
});
