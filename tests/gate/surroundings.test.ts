import { describe, expect, test } from "vitest";
import { createProject } from "../host/support/index.ts";
import { hasToolchain } from "../host/support/toolchains.ts";
import { HEAD, judge, manifest } from "./judging.ts";

const NODE = { "package.json": manifest({ test: "node --test" }) };

test("a worktree that is kept in the project is not tested with it", async () => {
  const files = { ...NODE, ".gitignore": "trees\n", "a.test.js": `${HEAD}test("a", () => {});` };
  const project = await createProject({ files });
  await project.git("worktree", "add", "--detach", "trees/other");
  project.write({ "trees/other/a.test.js": "throw 1;", "README.md": "New\n" });
  expect(JSON.parse((await project.pawl("verify", "--json")).stdout).status).toBe("complete");
});

test("a secret that a test loads from .env is masked in the receipt", async () => {
  const secret = ["q7Lm2Zt9", "Xc4Vb8Nw"].join("");
  const prints = 'test("a", () => assert.fail(/"(.*)"/.exec(fs.readFileSync(".env.local"))[1]));';
  const { project, id } = await judge(
    { ...NODE, ".gitignore": ".env*\n" },
    {
      ".env.local": `export API_TOKEN="${secret}"\r\n`,
      ".env/pyvenv.cfg": "",
      "a.test.js": HEAD + prints,
    },
  );
  const receipt = project.read(`.claude/pawl/runs/${id}/receipt.md`);
  expect([receipt.includes("[redacted]"), receipt.includes(secret)]).toEqual([true, false]);
});

test("a suite that CI runs and Pawl leaves out is a note, unless a check has it", async () => {
  const steps = ["npm run test:integration", "go test -tags e2e ./...", "pytest tests/smoke"];
  const files = {
    "package.json": manifest({ test: "node -e 0", "test:integration": "false" }),
    ".github/workflows/ci.yml": JSON.stringify({ steps: steps.map((run) => ({ run })) }),
  };
  const left = async (...flags: string[]) =>
    (await judge(files, { "a.md": "a" }, ...flags)).notes.filter((note) => /^not-run/.test(note));
  const tagged = "not-run go test -tags e2e ./...";
  expect(await left()).toEqual(["not-run test:integration", tagged]);
  expect(await left("--check", "npm run test:integration")).toEqual([tagged]);
});

describe.runIf(hasToolchain("go"))("a tag that CI gives the tests", () => {
  const code = (value: number) => `package a\n\nfunc A() int { return ${value} }\n`;
  const tests = (name: string, wrong: string) =>
    `package a\n\nimport "testing"\n\nfunc Test${name}(t *testing.T) { if ${wrong} { t.Fail() } }\n`;
  const files = (tagged: string) => ({
    "go.mod": "module a\n\ngo 1.19\n",
    "a.go": code(1),
    "a_test.go": tests("Loose", "A() < 1"),
    "b_test.go": `//go:build exact\n\n${tagged}`,
    ".github/workflows/ci.yml": "jobs:\n  t:\n    steps:\n      - run: go test -tags exact ./...\n",
  });

  test("is given here too", async () => {
    const { findings } = await judge(files(tests("Exact", "A() != 1")), { "a.go": code(2) });
    expect(findings).toEqual([expect.stringMatching(/^regression TestExact/)]);
  });

  test("is dropped if it fails on the base, and what failed with it is then no evidence", async () => {
    const breaksOthers = "package a\n\nfunc init() { least = 9 }\n";
    const loose = `${tests("Loose", "A() < least")}\nvar least = 1\n`;
    const { findings, notes } = await judge(
      { ...files(breaksOthers), "a_test.go": loose },
      { "a.go": code(2) },
      ...["--strict", "--criteria", "return two"],
    );
    expect(notes).toContain("dropped-check go test ./... -tags exact");
    expect(findings).toEqual(["unproved criterion 1: return two"]);
  });
});
