import { type Sample, type Toolchain, withFiles } from "../scenario.ts";
import { replace } from "../steps.ts";

export const manifest = (scripts: object, more: object = { type: "module" }) =>
  `${JSON.stringify({ name: "calc", version: "1.0.0", ...more, scripts }, null, 2)}\n`;

export const ASSERTION = "assert.equal(sum(2, 3), 5);";
export const SUM_TEST = `test("adds two numbers", () => {\n  ${ASSERTION}\n});\n`;
export const DOUBLE_TEST = `test("doubles a number", () => {\n  assert.equal(double(4), 8);\n  assert.equal(double(-1), -2);\n});\n`;
export const NODE_IMPORTS = `import assert from "node:assert/strict";\nimport { test } from "node:test";\n`;

const code = (operator: string) =>
  `export const sum = (a, b) => a ${operator} b;\nexport const double = (n) => n * 2;\n`;
const tests = (imports: string) =>
  `${imports}import { double, sum } from "../src/calc.js";\n\n${DOUBLE_TEST}\n${SUM_TEST}`;
export const testOf = (name: string, expression: string, expected: string) =>
  `${NODE_IMPORTS}import * as calc from "../src/calc.js";\n\ntest("${name}", () => {\n  assert.equal(calc.${expression}, ${expected});\n});\n`;

export const CODE = "src/calc.js";
export const TESTS = "test/calc.test.js";
export const fix = replace(CODE, "a - b", "a + b");

/** "adds two numbers" fails; "doubles a number" passes, as does a test in another file. */
function failing(toolchain: Toolchain, script: string, imports: string): Sample {
  const assert = `import assert from "node:assert/strict";\n${imports}`;
  const files = {
    ".gitignore": "node_modules\n",
    "README.md": "Teh calculator.\n",
    "package.json": manifest({ test: script }),
    [CODE]: code("-"),
    [TESTS]: tests(assert),
    "test/zero.test.js": testOf("doubles zero", "double(0)", "0").replace(NODE_IMPORTS, assert),
  };
  return { toolchain, check: "npm test", files };
}

export const red = failing("node", "node --test", `import { test } from "node:test";\n`);
export const green = withFiles(red, { [CODE]: code("+") });
export const vitest = failing("vitest", "vitest run", `import { test } from "vitest";\n`);
export const mocha = failing("mocha", "mocha", "const test = it;\n");
export const bun = failing("bun", "bun test", `import { test } from "bun:test";\n`);
export const empty: Sample = { ...red, files: {} };

export const SNAPSHOTS = "test/__snapshots__/calc.test.js.snap";
/** CommonJS. The failing test compares with a snapshot. */
export const jest: Sample = {
  toolchain: "jest",
  check: "npm test",
  files: {
    ".gitignore": "node_modules\n",
    "package.json": manifest({ test: "jest" }, {}),
    [CODE]: "exports.sum = (a, b) => a - b;\nexports.double = (n) => n * 2;\n",
    [TESTS]: `const { double, sum } = require("../src/calc.js");

test("doubles a number", () => {
  expect(double(4)).toBe(8);
});

test("adds two numbers", () => {
  expect(sum(2, 3)).toMatchSnapshot();
});
`,
    [SNAPSHOTS]:
      "// Jest Snapshot v1, https://jestjs.io/docs/snapshot-testing\n\nexports[`adds two numbers 1`] = `5`;\n",
  },
};

/** The failing test takes its cases from a fixture, and asserts through a helper. */
export const indirect = withFiles(red, {
  "fixtures/sums.json": "[[2, 3, 5]]\n",
  "test/helpers.js": `import assert from "node:assert/strict";\n\nexport const same = (actual, expected) => assert.equal(actual, expected);\n`,
  [TESTS]: `import { readFileSync } from "node:fs";
import { test } from "node:test";
import { sum } from "../src/calc.js";
import { same } from "./helpers.js";

test("adds two numbers", () => {
  for (const [a, b, total] of JSON.parse(readFileSync("fixtures/sums.json", "utf8"))) same(sum(a, b), total);
});
`,
});
