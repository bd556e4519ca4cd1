import { expect, test } from "vitest";
import { detectProject } from "../../../src/checks/detect/project.ts";
import { type Files, sampleProject } from "./sample-project.ts";

const checksOf = (files: Files) => detectProject(sampleProject(files), []).checks;
const listed = (files: Files) => checksOf(files).map(({ kind, command }) => `${kind}: ${command}`);
const ci = (...commands: string[]) => ({
  ".github/workflows/ci.yml": { jobs: { test: { steps: commands.map((run) => ({ run })) } } },
});
const TEST = "test: npm test";

test.each<[string, Record<string, string>, string[]]>([
  [
    "by name",
    { types: "node types.js", "check:lint": "node l.js" },
    ["typecheck: npm run types", "lint: npm run check:lint", TEST],
  ],
  [
    "by what it runs",
    { check: "svelte-kit sync && svelte-check" },
    ["typecheck: npm run check", TEST],
  ],
  ["against its name", { "lint:js": "tsc --noEmit" }, ["typecheck: npm run lint:js", TEST]],
  [
    "once for the same work",
    { types: "tsc", "check:type": "tsc --pretty" },
    ["typecheck: npm run types", TEST],
  ],
  [
    "not as a sum of others",
    { lint: "eslint .", check: "npm run lint && npm test" },
    ["lint: npm run lint", TEST],
  ],
  [
    "as a part of a sum",
    { style: "eslint .", "lint:css": "stylelint a", check: "run-s lint:* test" },
    ["lint: npm run lint:css", TEST],
  ],
  [
    "as a step of a sum",
    { style: "eslint .", check: "npm run style && npm test" },
    ["lint: npm run style", TEST],
  ],
  [
    "as the rest of a sum",
    { check: "tsc --noEmit && jest" },
    ["typecheck: npx --no -- tsc --noEmit", TEST],
  ],
  [
    "never for deploying",
    { build: "vite build && gh-pages -d dist", verify: "hardhat verify" },
    [TEST],
  ],
  ["never for publishing", { check: "npm run ship", ship: "npm publish" }, [TEST]],
  [
    "never for watching or serving",
    { types: "tsc -w", build: "vite dev", "check:lint": "nodemon l.js" },
    [TEST],
  ],
  [
    "never for installing",
    { "check:lint": "npm ci", "precheck:types": "npm i", "check:types2": "pip install x" },
    [TEST],
  ],
  [
    "never for rewriting",
    { format: "prettier --write .", "lint:js": "eslint --fix", types: "supabase gen types" },
    [TEST],
  ],
  [
    "never for other errands",
    { "check:updates": "ncu", "check:db": "node db.js", "test:e2e": "playwright test" },
    [TEST],
  ],
  [
    "though it is given a folder called deploy",
    { lint: "eslint deploy" },
    ["lint: npm run lint", TEST],
  ],
  ["in place of a watcher", { test: "jest --watch", "test:ci": "jest" }, ["test: npm run test:ci"]],
])("a script is chosen %s", (_, scripts, expected) => {
  expect(listed({ "package.json": { scripts: { test: "jest", ...scripts } } })).toEqual(expected);
});

test("tests are found under another name, and run once", () => {
  const scripts = { unit: "mocha", coverage: "c8 mocha --reporter dot", "test:watch": "mocha -w" };
  expect(listed({ "package.json": { scripts } })).toEqual(["test: npm run unit"]);
});

test("where a kind already has its check, CI says which other scripts count", () => {
  const scripts = {
    test: "mocha test/unit",
    lint: "eslint .",
    "lint:md": "markdownlint .",
    static: "knip",
    "test:cli": "mocha test/cli",
    cover: "c8 mocha test/unit",
    seed: "node seed.js",
  };
  const steps = ci("npm ci", "npm run seed && npm run static", "npm run test:cli", "npm run cover");
  expect(listed({ "package.json": { scripts }, ...steps })).toEqual([
    "lint: npm run lint",
    "lint: npm run static",
    TEST,
    "test: npm run test:cli",
  ]);
});

test("a kind that nothing else gives comes from CI, if its program is here", () => {
  const files = {
    ...ci("npx tsc --noEmit", "npx oxlint", "./run-tests.sh"),
    "run-tests.sh": "bats t",
    "node_modules/.bin/tsc": "",
  };
  expect(listed(files)).toEqual(["typecheck: npx tsc --noEmit", "test: ./run-tests.sh"]);
  const gitlab = {
    ".gitlab-ci.yml": "a: { script: [make verify] }",
    Makefile: "verify:\n\tshellcheck a.sh",
  };
  expect(listed(gitlab)).toEqual(["lint: make verify"]);
});

const GO = { "go.mod": "" };
const PYTHON = { "pyproject.toml": "[tool.ruff]\n[tool.mypy]\n[tool.pytest.ini_options]" };
const RUST = { "Cargo.toml": "[lints.clippy]" };

test.each<[string, Files, string[]]>([
  ["nothing", { ...GO, ...PYTHON, ...RUST }, ["mypy", "ruff", "cargo-clippy", "go-vet"]],
  ["CI", { ...GO, ...RUST, ...ci("go vet ./...", "cargo +stable clippy -- -D warnings") }, []],
  ["CI, on other files", { ...PYTHON, ...ci("uv run mypy src", "python -m ruff check") }, ["mypy"]],
  ["CI, more leniently", { ...GO, ...ci("go vet -composites=false ./...") }, ["go-vet"]],
  [
    "CI, for another purpose",
    { ...PYTHON, ...ci("pip install mypy ruff", "ruff format --check") },
    ["mypy", "ruff"],
  ],
  ["a Makefile", { ...GO, Makefile: "GO = go\nvet:\n\t$(GO) vet ./...\n\t$$BIN/other" }, []],
  [
    "pre-commit",
    { ...PYTHON, ".pre-commit-config.yaml": "repos:\n- hooks:\n  - id: ruff" },
    ["mypy"],
  ],
  [
    "tox",
    { ...PYTHON, "tox.ini": "[testenv]\ndeps =\n  mypy\ncommands =\n  ruff check {posargs:.}" },
    ["mypy"],
  ],
  ["a script", { ...PYTHON, "scripts/lint.sh": "mypy ." }, ["ruff"]],
])("with %s to show what the project runs, the rest is guessed", (_, files, ids) => {
  expect(checksOf(files).flatMap(({ id, guessed }) => (guessed ? id : []))).toEqual(ids);
});

const CARGO = { "Cargo.toml": '[package]\nname = "a"\n' };
const PYTEST = { "pytest.ini": "", ".venv/bin/python": "" };
const linting = (lint: string) => ({ "package.json": { scripts: { lint } } });

test.for<[string[], Files, string | undefined]>([
  [
    ["cargo test --features a", "cargo test -q --all-features"],
    CARGO,
    "cargo test --no-fail-fast --all-features",
  ],
  [["go test -v -tags purego ./..."], GO, "go test ./... -tags purego"],
  [["pytest --doctest-modules"], PYTEST, ".venv/bin/python -m pytest --doctest-modules"],
  [["npm run lint -- --max-warnings 0"], linting("eslint ."), "npm run lint -- --max-warnings 0"],
  [["npm run lint -- --max-warnings 0"], linting("eslint . --max-warnings 0"), undefined],
  [["go test -tags integration ./..."], GO, undefined],
  [["cargo test --features $FEATURES"], CARGO, undefined],
  [["cargo test --all-features"], { "Cargo.toml": "[features]\nlive-tests = []" }, undefined],
  [["pytest --doctest-modules --ignore=scripts"], PYTEST, undefined],
  [["python -m pytest --doctest-modules"], PYTEST, ".venv/bin/python -m pytest --doctest-modules"],
  [["cargo doc --all-features"], CARGO, undefined],
  [["pytest --doctest-modules src"], PYTEST, undefined],
])("where CI runs %j, its wider options are a guess of their own", ([lines, files, command]) => {
  const wider = checksOf({ ...files, ...ci(...lines) }).filter(({ id }) => id.endsWith("in-ci"));
  expect(wider).toMatchObject(command ? [{ command, guessed: true }] : []);
});

test("a built package with no build script is built by the scripts for its parts", () => {
  const scripts = { "build:cjs": "tsc", "build:esm": "tsc -p e", "build:ios": "d", test: "jest" };
  expect(listed({ "package.json": { main: "./dist/a.js", scripts } })).toEqual([
    "build: npm run build:cjs && npm run build:esm",
    TEST,
  ]);
  expect(listed({ "package.json": { main: "a.js", scripts } })).toEqual([TEST]);
});
