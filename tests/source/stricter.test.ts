import { expect, test } from "vitest";
import { onlyTightens } from "../../src/source/configuration/stricter.ts";

const compiler = (options: object) => JSON.stringify({ compilerOptions: options });
const rules = (all: object) => JSON.stringify({ rules: all });

test.for([
  ["tsconfig.json", compiler({}), compiler({ strict: true, noUnusedLocals: true })],
  ["tsconfig.json", compiler({ skipLibCheck: true, a: 1 }), compiler({ a: 1 })],
  ["tsconfig.json", '{"exclude":["a","b"]}', '{"exclude":["a"]}'],
  ["setup.cfg", "[mypy]\nfiles=a\nignore_missing_imports = True", "[mypy]\nfiles=a"],
  [".flake8", "[flake8]\nignore = E1, E2", "[flake8]\nignore = E2"],
  ["ruff.toml", "[lint]\nselect = ['E']", "[lint]\nselect = ['E', 'F']\nextend-select = ['B']"],
  [".eslintrc.json", rules({ a: "warn" }), rules({ a: "error", "b/c": "error" })],
  [".eslintrc.json", rules({ a: [1, { max: 1 }] }), rules({ a: ["error", { max: 1 }] })],
  [
    "biome.json",
    rules({ a: { noUnusedImports: "warn" } }),
    rules({ a: { noUnusedImports: "error" } }),
  ],
  ["Cargo.toml", "[lints.rust]\nunsafe_code = 'warn'", "[lints.rust]\nunsafe_code = 'deny'"],
  ["pyrightconfig.json", '{"typeCheckingMode":"basic"}', '{"typeCheckingMode":"strict"}'],
  ["ruff.toml", "[lint]\nignore = ['E1']\n[lint.per-file-ignores]\n'a/*' = ['B']", "[lint]"],
  ["tsconfig.json", compiler({ strictNullChecks: false }), compiler({})],
  [".coveragerc", "[report]\na = 1", "[report]\na = 1\nfail_under = 80"],
  [".nycrc", '{"lines":80}', '{"lines":90}'],
  [
    "pyproject.toml",
    "[project]\nversion = '1'\n[tool.coverage.report]\nfail_under = 80",
    "[project]\nversion = '2'\n[tool.coverage.report]\nfail_under = 90",
  ],
])("%s demands more from %j to %j, and not the other way round", ([path, before, after]) => {
  expect([onlyTightens(path, before, after), onlyTightens(path, after, before)]).toEqual([
    true,
    false,
  ]);
});

test.for([
  ["tsconfig.json", compiler({}), compiler({ strict: true, noCheck: true })],
  ["tsconfig.json", compiler({ allowJs: true }), compiler({})],
  ["tsconfig.json", compiler({ skipLibCheck: false }), compiler({})],
  ["tsconfig.json", compiler({}), "{ broken"],
  ["tsconfig.json", '{"a":1}', '{"a":1,"include":[]}'],
  [".flake8", "[flake8]\nignore = E1\nx = 1", "[flake8]\nx = 1"],
  ["ruff.toml", "", "select = ['E']"],
  [".eslintrc.json", '{"ignorePatterns":["*","!src"]}', '{"ignorePatterns":["*"]}'],
  [".eslintrc.json", rules({ a: ["error", 80] }), rules({ a: "error" })],
  [".eslintrc.json", rules({ a: { strict: false } }), rules({ a: { limit: 2 } })],
  [".nycrc", '{"lines":-5}', '{"lines":0}'],
  [".nycrc", '{"lines":80}', "{}"],
  [".nycrc", "{}", '{"exclude":[]}'],
  [".golangci.yml", "funlen:\n  lines: 60", "funlen:\n  lines: 600"],
  ["biome.json", rules({ a: { options: { max: 1 } } }), rules({ a: { options: { max: 2 } } })],
  ["mypy.ini", "[mypy]\n", "[mypy]\nstrict = True\n[mypy-a]\nignore_errors = True"],
  ["jest.config.js", "strict: false", "strict: true"],
  [
    "Cargo.toml",
    "[lints.rust]\nwarn_a = false\n[[test]]\nname = 'a'",
    "[lints.rust]\nwarn_a = true\n[[test]]\nname = 'a'\nharness = false",
  ],
])("%s is not known to demand more from %j to %j", ([path, before, after]) => {
  expect(onlyTightens(path, before, after)).toBe(false);
});
