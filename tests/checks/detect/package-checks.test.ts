import { execaSync } from "execa";
import { expect, test } from "vitest";
import { detectProject } from "../../../src/checks/detect/project.ts";
import { type Files, sampleProject } from "./sample-project.ts";

const commandsIn = (root: string) =>
  Object.fromEntries(detectProject(root, []).checks.map(({ id, command }) => [id, command]));
const nestedIn = (files: Files) =>
  Object.values(commandsIn(sampleProject(files))).filter((command) => command.startsWith("cd "));
const runs = (test: string, rest = {}) => ({ scripts: { test }, ...rest });
const PYTEST = "[tool.pytest.ini_options]\n";

test("with nothing at the root, each folder gives its checks", () => {
  const root = sampleProject({
    ".venv/bin/python": "",
    "backend/pyproject.toml": PYTEST,
    "frontend/package.json": { scripts: { types: "tsc", build: "vite build" } },
    "frontend/pnpm-lock.yaml": "",
    "services/api/go.mod": "",
  });
  expect(detectProject(root, []).stack).toEqual(["Python", "Node (pnpm)", "Go"]);
  expect(commandsIn(root)).toEqual({
    "backend.pytest": "cd backend && ../.venv/bin/python -m pytest",
    "frontend.script-types": "cd frontend && pnpm run types",
    "frontend.build": "cd frontend && pnpm run build",
    "services_api.go-vet": "cd services/api && go vet ./...",
    "services_api.go-test": "cd services/api && go test ./...",
    "services_api.go-build": "cd services/api && go build ./...",
  });
});

test("folders with like names get different ids, which are safe as file names", () => {
  const dirs = ["a/b", "a_b", "a b", "it's"];
  const root = sampleProject(
    Object.fromEntries(dirs.map((dir) => [`${dir}/package.json`, runs("jest")])),
  );
  const { checks } = detectProject(root, []);
  expect(new Set(checks.map(({ id }) => id).filter((id) => /^[\w.-]+$/.test(id))).size).toBe(4);
  expect(checks.flatMap(({ definition }) => Object.keys(definition)).sort()).toEqual(
    dirs.map((dir) => `${dir}/package.json#scripts.test`).sort(),
  );
});

test("a package's check does not stand for the root's script of the same name", () => {
  const root = sampleProject({ "package.json": runs("mocha"), "web/package.json": runs("jest") });
  expect(detectProject(root, []).checks[1]?.definition).toEqual({
    "web/package.json#scripts.test": "jest",
  });
});

const MEMBERS = { workspaces: ["packages/*"] };

test.each<[string, boolean, Files]>([
  ["runs another runner", true, { "package.json": runs("mocha") }],
  ["names other files", true, { "package.json": runs("vitest run src") }],
  [
    "includes other files",
    true,
    { "package.json": runs("vitest"), "vitest.config.ts": "{ include: ['src/**'] }" },
  ],
  [
    "excludes it",
    true,
    { "package.json": runs("vitest"), "vitest.config.ts": "{ exclude: ['packages/**'] }" },
  ],
  [
    "leaves its workspace out",
    true,
    { "package.json": runs("node test.js", MEMBERS), "test.js": "" },
  ],
  ["searches everywhere", false, { "package.json": runs("vitest run") }],
  [
    "measures other files",
    false,
    { "package.json": runs("vitest"), "vite.config.ts": "coverage: { include: ['src'] }" },
  ],
  [
    "lists it as a project",
    false,
    { "package.json": runs("vitest"), "vitest.config.ts": "projects: ['packages/*']" },
  ],
  ["names its files", false, { "package.json": runs("vitest run packages") }],
  ["goes there", false, { "package.json": runs("mocha && npm test --prefix packages/a") }],
  ["runs the workspace", false, { "package.json": runs("turbo run test", MEMBERS) }],
  ["runs Nx", false, { "package.json": runs("nx run-many -t test") }],
  [
    "has a program for it",
    false,
    { "package.json": runs("node all.js"), "all.js": "readdirSync('packages')" },
  ],
])("where the root %s, a package's tests are a check: %s", (_, isCheck, files) => {
  const commands = nestedIn({ ...files, "packages/a/package.json": runs("vitest run") });
  expect(commands).toEqual(isCheck ? ["cd packages/a && npm test"] : []);
});

test.each<[string, Files, string[]]>([
  ["pytest at the root", { "pyproject.toml": PYTEST, "lib/pyproject.toml": PYTEST }, []],
  [
    "pytest's testpaths",
    { "pyproject.toml": `${PYTEST}testpaths = ["tests"]`, "lib/pyproject.toml": PYTEST },
    ["cd lib && python3 -m pytest"],
  ],
  [
    "a Cargo workspace",
    { "Cargo.toml": "[workspace]", "a/Cargo.toml": "", "a/tests/t.rs": "" },
    [],
  ],
  ["Maven's modules", { "pom.xml": "", "a/pom.xml": "", "a/src/test/T.java": "" }, []],
  ["a Go module without tests", { "go.mod": "", "tools/go.mod": "" }, []],
  [
    "a package without tests",
    { "go.mod": "", "site/package.json": { scripts: { build: "astro build" } } },
    [],
  ],
  [
    "examples and fixtures",
    { "examples/a/package.json": runs("jest"), "a/test-fixtures/package.json": runs("jest") },
    [],
  ],
  [
    "vendored code",
    { "third_party/a/go.mod": "", "vendor/a/go.mod": "", "a/go.mod": "", "a/.git": "" },
    [],
  ],
  ["a manifest that is a template", { "a/package.json": "{ {{name}} }" }, []],
  [
    "dependencies that are missing",
    { "a/package.json": runs("jest", { devDependencies: { jest: "*" } }) },
    [],
  ],
  [
    "dependencies that are installed above",
    {
      "a/package.json": runs("jest", { devDependencies: { jest: "*" } }),
      "node_modules/jest/package.json": {},
    },
    ["cd a && npm test"],
  ],
])("packages are weighed rightly with %s", (_, files, commands) => {
  expect(nestedIn(files)).toEqual(commands);
});

test("a nested Go module with tests is checked, since ./... stops at it", () => {
  const workflow = {
    jobs: { a: { steps: [{ run: "go test ./...", "working-directory": "v2" }] } },
  };
  const files = {
    "go.mod": "",
    "v2/go.mod": "",
    "v2/a_test.go": "",
    ".github/workflows/ci.yml": workflow,
  };
  expect(nestedIn(files)).toContain("cd v2 && go test ./...");
});

test("an ignored package is left out, and one that is only untracked is not", () => {
  const root = sampleProject({
    ".gitignore": "old/",
    "old/a/package.json": runs("jest"),
    "new/package.json": runs("jest"),
  });
  execaSync("git", ["init", "-q"], { cwd: root });
  expect(commandsIn(root)).toEqual({ "new.test": "cd new && npm test" });
});

test("a name such as sandbox is the product's only among its packages", () => {
  const dirs = ["sandbox", "packages/sandbox", "services/mail-templates", "packages/examples"];
  const packages = Object.fromEntries(dirs.map((dir) => [`${dir}/package.json`, runs("mocha")]));
  expect(nestedIn({ "package.json": runs("mocha"), ...packages })).toEqual([
    "cd packages/sandbox && npm test",
    "cd services/mail-templates && npm test",
  ]);
});
