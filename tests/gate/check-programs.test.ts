import { expect, test } from "vitest";
import { checkProgramsOf, loadedBy } from "../../src/gate/check-programs.ts";

const paths = new Set(["setup.py", "requirements-dev.txt", "setup.js", "base.json"]);

test.each([
  ['setupFiles: [\n  "./setup.js",\n]', ["setup.js"]],
  ['{ "extends": "./base" }', ["base.json"]],
  ["require:\n  - setup.js\n", ["setup.js"]],
  ["deps = -rrequirements-dev.txt\ncommands =\n  python setup.py check", []],
])("settings that say %j load %j", (text, loaded) => {
  expect(loadedBy("settings", { paths, read: () => text })).toEqual(loaded);
});

test("a workspace's package of settings judges, if settings name it, and other packages do not", () => {
  const files = {
    "eslint.config.js": 'import rules from "@repo/rules"; import "@repo/config";',
    "packages/eslint-config/package.json": '{ "name": "@repo/rules" }',
    "packages/eslint-config/base.js": "",
    "packages/eslint-config/README.md": "",
    "packages/jest-preset/package.json": '{ "name": "@repo/preset" }',
    "packages/jest-preset/index.js": "",
    "packages/config/package.json": '{ "name": "@repo/config" }',
    "packages/config/index.js": "",
  };
  const baseline = { paths: new Set(Object.keys(files)), read: (path) => files[path] };
  expect([...checkProgramsOf([], ["eslint.config.js"], baseline)]).toEqual([
    "packages/eslint-config/base.js",
  ]);
});
