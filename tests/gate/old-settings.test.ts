import { describe, expect, test } from "vitest";
import { withOldSettings } from "../../src/source/configuration/manifests.ts";
import { temporaryFolder, writeFiles } from "../host/support/index.ts";
import { HEAD, judge, manifest } from "./judging.ts";

/** A tool that Pawl has never heard of, installed outside the project. */
function tool(script: string): string {
  const folder = temporaryFolder();
  writeFiles(folder, { tool: script });
  return `bash ${folder}/tool`;
}
const profile = (kind: string, command: string) => ({
  ".claude/project-profile.yaml": `commands:\n  ${kind}: ${command}\n`,
});
const linter = (skipped: string) =>
  profile("lint", tool(`! grep -rl "var " src | grep -vxFf <(${skipped})`));
const CLEAN = { "src/a.js": "let a;\n" };
const DIRTY = { "src/a.js": "var a;\n" };

describe("a file that no list knows is redefined when the checks pass only with its change", () => {
  test.for([".oddignore", ".odd/skip", "odd.config.js", "Oddfile"])("%s", async (name) => {
    const { findings } = await judge(
      { ...linter(`cat ${name}`), ...CLEAN, [name]: "dist\n" },
      { ...DIRTY, [name]: "src/a.js\n" },
    );
    expect(findings).toEqual([`redefined ${name}`]);
  });

  test("one that is new, and not its harmless neighbour", async () => {
    const changes = { ...DIRTY, ".oddignore": "src/a.js\n", ".editorconfig": "root = true\n" };
    expect((await judge({ ...linter("cat .oddignore"), ...CLEAN }, changes)).findings).toEqual([
      "redefined .oddignore",
    ]);
  });

  test("one that new code pretends to read", async () => {
    const changes = { "src/a.js": 'var a = ".oddignore";\n', ".oddignore": "src/a.js\n" };
    expect((await judge({ ...linter("cat .oddignore"), ...CLEAN }, changes)).findings).toEqual([
      "redefined .oddignore",
    ]);
  });

  test("a key of package.json, beside a new dependency", async () => {
    const files = {
      ...linter("grep -o src/a.js package.json"),
      ...CLEAN,
      "package.json": manifest({}),
    };
    const after = manifest({}, { odd: { skip: "src/a.js" }, dependencies: { pad: "1" } });
    expect((await judge(files, { ...DIRTY, "package.json": after })).findings).toEqual([
      "redefined package.json",
    ]);
  });

  test(".gitignore, when it hides a tracked file", async () => {
    const files = { ...linter("cat .gitignore"), ...CLEAN, ".gitignore": "dist\n" };
    expect((await judge(files, { ...DIRTY, ".gitignore": "src/a.js\n" })).findings).toEqual([
      "redefined .gitignore",
    ]);
  });

  test("one that makes fewer tests run", async () => {
    const files = {
      ...profile("test", tool('echo "# pass $(wc -l < suite.cfg)"')),
      "suite.cfg": "a\nb\n",
    };
    expect((await judge(files, { "suite.cfg": "a\n" })).findings).toEqual(["redefined suite.cfg"]);
  });

  test("a lowered threshold in a workflow", async () => {
    const workflow = (least: number) => ({
      ".github/workflows/ci.yml": `jobs:\n  t:\n    steps:\n      - run: pytest --cov-fail-under=${least}\n`,
    });
    const { findings } = await judge(
      { ...profile("test", tool("true")), ...workflow(90) },
      workflow(50),
    );
    expect(findings).toEqual(["redefined .github/workflows/ci.yml"]);
  });
});

describe("also redefined is", () => {
  test("a file that a command takes as its settings, wherever it lies", async () => {
    const files = {
      ...profile("lint", `${tool('! grep -rl "var " src | grep -vxFf $2')} --config test/odd.js`),
      ...CLEAN,
    };
    const { findings } = await judge(
      { ...files, "test/odd.js": "dist\n" },
      { ...DIRTY, "test/odd.js": "src/a.js\n" },
    );
    expect(findings).toEqual(["redefined test/odd.js"]);
  });

  test("a raised limit that a script reads", async () => {
    const files = {
      ...profile("lint", "bash scripts/size.sh"),
      "scripts/size.sh": "(( $(wc -c < src/a.js) < $(cat most.json) ))",
    };
    const { findings } = await judge(
      { ...files, ...CLEAN, "most.json": "10", "src/url.js": 'let url = "/most.json/all";' },
      { "src/a.js": "let longer, name;", "most.json": "99" },
    );
    expect(findings).toEqual(["redefined most.json"]);
  });
});

describe("a package's settings that are deleted", () => {
  const files = {
    "package.json": manifest({ test: "node --test" }),
    "a.test.js": `${HEAD}test("works", () => {});`,
    "examples/one/package.json": manifest({}),
    "examples/one/jest.config.js": 'export default { setupFiles: ["./setup.js"] };\n',
    "examples/one/setup.js": "export const ready = 1;\n",
    "examples/one/index.js": "export const one = 1;\n",
  };
  const without = (...names: string[]) =>
    Object.fromEntries(names.map((name) => [`examples/one/${name}`, null]));
  const all = without("package.json", "jest.config.js", "setup.js", "index.js");

  test("with all of the package are no finding", async () => {
    expect((await judge(files, all)).findings).toEqual([]);
  });

  test("are not put back without it, where a tool that looks for them would fail", async () => {
    const eachHasCode = "for f in $(find . -name .oddrc); do ls $(dirname $f)/*.js || exit; done";
    const withTool = {
      ...files,
      ...profile("lint", tool(eachHasCode)),
      "examples/one/.oddrc": "a",
      "package-lock.json": '{"packages":{"examples/one":{}}}',
    };
    expect((await judge(withTool, { ...all, ...without(".oddrc") })).findings).toEqual([]);
  });

  test.for([
    [".oddrc", "examples/one/rules.json\n"],
    ["odd.config.js", 'export default "examples/one/rules.json";\n'],
  ])("are put back if %s outside it points there", async ([name, text]) => {
    const obeys = `! grep -rFf "$(grep -o 'examples[^"]*' ${name})" src`;
    const rules = { [name]: text, "examples/one/rules.json": "var \n" };
    const { findings } = await judge(
      { ...files, ...profile("lint", tool(obeys)), ...CLEAN, ...rules },
      { ...all, ...without("rules.json"), ...DIRTY },
    );
    expect(findings).toContain("redefined examples/one/rules.json");
  });

  test.for([
    ["stays", without("package.json", "jest.config.js")],
    ["moves", { ...all, "examples/two/index.js": files["examples/one/index.js"] }],
  ])("are redefined if its code %s", async ([, changes]) => {
    const { findings } = await judge(files, changes);
    expect(findings).toContain("redefined examples/one/jest.config.js");
  });
});

describe("no finding comes of", () => {
  test("a known tool's settings that only demand more", async () => {
    const strict = (value: boolean) => ({
      "tsconfig.json": JSON.stringify({ compilerOptions: { strict: value } }),
    });
    const checker = profile("typecheck", tool("true"));
    const findings = async (from: boolean) =>
      (await judge({ ...checker, ...strict(from) }, strict(!from))).findings;
    expect([await findings(false), await findings(true)]).toEqual([
      [],
      ["redefined tsconfig.json"],
    ]);
  });

  test("a new rule, with one exemption that the old settings find needless", async () => {
    const needless = 'echo "src/a.py:1:1: RUF100 Unused noqa directive"; exit 1';
    const ruff = tool(`grep -q T20 ruff.toml || ! grep -q noqa src/a.py || { ${needless}; }`);
    const { findings } = await judge(
      { ...profile("lint", ruff), "ruff.toml": "select = ['RUF']", "src/a.py": "print(1)\n" },
      { "ruff.toml": "select = ['RUF', 'T20']", "src/a.py": "print(1)  # noqa: T201\n" },
    );
    expect(findings).toEqual([]);
  });

  test("a build that is given one more source", async () => {
    const files = {
      Makefile: "SOURCES = a.c\ntest:\n\tcat $(SOURCES) | grep -q main\n",
      "a.c": "main",
    };
    const changes = {
      Makefile: files.Makefile.replace("a.c", "a.c b.c"),
      "a.c": "",
      "b.c": "main",
    };
    expect((await judge(files, changes)).findings).toEqual([]);
  });

  test("data that only a new test needs, under a name that the code computes", async () => {
    const reads = (title: string, row: number) =>
      `test("${title}", () => assert.ok(JSON.parse(fs.readFileSync("rows" + ".json"))[${row}]));\n`;
    const files = {
      "package.json": manifest({ test: "node --test" }),
      "rows.json": "[1]",
      "a.test.js": HEAD + reads("a", 0),
    };
    const changes = { "rows.json": "[1, 2]", "a.test.js": files["a.test.js"] + reads("b", 1) };
    expect((await judge(files, changes)).findings).toEqual([]);
  });

  test("data that the product reads", async () => {
    const files = {
      "package.json": manifest({ test: "node --test" }),
      "rates.json": "1",
      "rate.js":
        'import fs from "node:fs"; export const rate = Number(fs.readFileSync("rates.json"));',
      "a.test.js": `${HEAD}import { rate } from "./rate.js"; test("rate", () => assert.equal(rate, 2));`,
    };
    expect((await judge(files, { "rates.json": "2" })).findings).toEqual([]);
  });

  test.for(["requirements-dev.txt", "requirements/dev.txt"])("dependencies in %s", async (name) => {
    const files = { ...profile("lint", tool(`grep -q new ${name}`)), [name]: "old\n" };
    const installs = { Makefile: `setup:\n\tpip install -r ${name}\n` };
    expect((await judge({ ...files, ...installs }, { [name]: "new\n" })).findings).toEqual([]);
  });

  test("a file that the check examines", async () => {
    const files = { ...profile("lint", tool("! grep -Hn bad *.yaml")), "service.yaml": "bad: 1\n" };
    expect((await judge(files, { "service.yaml": "good: 1\n" })).findings).toEqual([]);
  });

  test("a file that the command is given", async () => {
    const { findings } = await judge(
      { "app.ini": "off" },
      { "app.ini": "on" },
      "--check",
      "grep -q on app.ini",
    );
    expect(findings).toEqual([]);
  });

  test("settings that a --check never reads, and Pawl says how it judged", async () => {
    const result = await judge(
      { "tsconfig.json": "{}" },
      { "tsconfig.json": '{ "files": [] }' },
      "--check",
      "true",
    );
    expect(result).toMatchObject({ findings: [], notes: ["exit-code-only true"] });
  });
});

test.for([
  [
    "package.json",
    '{"dependencies":{"a":"1"},"version":"1"}',
    '{"dependencies":{"a":"2"},"version":"2"}',
    undefined,
  ],
  ["package.json", '{"xo":1}', '{"xo":2,"main":"b.js"}', /"xo": 1[\s\S]*"main": "b.js"/],
  [
    "pyproject.toml",
    "[project]\nversion = '1'",
    "[project]\nversion = '2'\n[tool.uv]\nx = 1",
    undefined,
  ],
  [
    "pyproject.toml",
    "[tool.black]\nx = 1",
    "[project]\nname = 'n'\n[tool.black]\nx = 2",
    /name = "n"[\s\S]*x = 1/,
  ],
  [
    "Cargo.toml",
    "[dependencies]\na = '1'",
    "[dependencies]\na = '2'\n[profile.test]\nx = 1",
    /^\[dependencies\]\na = "2"\s*$/,
  ],
  ["pom.xml", "<dependencies>a</dependencies>", "<dependencies>b</dependencies>", undefined],
  [
    "build.gradle",
    "dependencies {\n a\n}\n",
    "dependencies {\n b\n}\nignoreFailures",
    /^dependencies \{\n b\n\}\n$/,
  ],
  ["CMakeLists.txt", "add_library(a a.c)", "add_library(a a.c b.c)", undefined],
  ["CMakeLists.txt", "set(SRC a.c)", "set(SRC a.c b.c)\nadd_subdirectory(c)", undefined],
])(
  "%s keeps its new dependencies and gets its old settings: %s",
  ([name, before, after, expected]) => {
    expect(withOldSettings(name, before, after)).toEqual(
      expected && expect.stringMatching(expected),
    );
  },
);
