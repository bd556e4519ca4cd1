import { expect, test } from "vitest";
import { covers } from "../../src/evidence/witness.ts";

test.for([
  ["npm test", "/p", true],
  ["cd /p && npm run test --silent 2>&1 | tail -5", "/p", true],
  ["echo npm test", "/p", false],
  ["npm test --help", "/p", false],
  ["npm test", "/p/other", false],
  ["(cd other && npm test)", "/p", false],
])("%s, ending in %s, witnesses npm test: %s", ([command, cwd, expected]) => {
  expect(covers({ command, cwd }, "npm test", "/p")).toBe(expected);
});
