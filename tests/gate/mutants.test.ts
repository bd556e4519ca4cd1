import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { execa } from "execa";
import { describe, expect, test, vi } from "vitest";
import packageJson from "../../package.json" with { type: "json" };
import { poolsOf, singledOut } from "../../src/gate/proof/mutants/pools.ts";
import { createProject, temporaryFolder } from "../host/support/index.ts";
import { hasToolchain, runnerPaths } from "../host/support/toolchains.ts";
import { HEAD, judge, manifest } from "./judging.ts";

// An experiment has a budget of 30 seconds, which a busy machine may use up.
vi.setConfig({ testTimeout: 90_000 });

/** What `pawl verify --strict` says of the mutants, without line numbers in the names. */
async function probe(files: object, changes: object, ...flags: string[]) {
  const { findings, notes } = await judge(files, changes, "--strict", ...flags);
  const about = (lines: string[]) => lines.map((line) => line.replace(/ \(\S+:\d+\)$/, ""));
  const mine = notes.filter((note) => /^(?:untested|unprobed|survivor) /.test(note));
  return { findings: about(findings).sort(), notes: about(mine) };
}

const CLEAN = { findings: [], notes: [] };
const suite = (from: string, ...bodies: string[]) =>
  `${HEAD}import * as m from "../${from}";\n` +
  bodies.map((body, index) => `test("case ${index}", () => { ${body} });\n`).join("");
const NODE = {
  "package.json": manifest({ test: "node --test" }),
  "src/old.js": "export const one = () => 1;\n",
  "test/old.test.js": suite("src/old.js", "assert.equal(m.one(), 1)"),
};
const ADD = { "src/new.js": "export function add(a, b) {\n  return Math.max(a, b);\n}\n" };

test("pools single out an item that a test notices alone, and no item of a pair", () => {
  const pools = poolsOf(Array.from({ length: 50 }, (_, index) => index));
  const noticedBy = { alone: [7], pair: [8, 30], none: [] };
  const failures = pools.map((pool) =>
    Object.keys(noticedBy).filter((id) => noticedBy[id].some((item) => pool.includes(item))),
  );
  expect(pools).toHaveLength(8);
  expect(singledOut(pools, failures)).toEqual([7]);
});

describe("JavaScript", () => {
  test("each kind of function is judged by its own test", async () => {
    const code = `export const isEmpty = (list) => !list.length;
class Base {}
export class Cart extends Base {
  constructor() { super(); this.items = []; }
  get size() { return this.items.map((item) => item).length; }
  clear() { this.items = []; }
}
export function find(id) { return new Map().get(id); }
export function report(cart) { console.log(cart); }
export function unused() { return 3; }
`;
    const tests = suite(
      "src/new.js",
      "assert.ok(!m.isEmpty([1]))",
      "const cart = new m.Cart(); cart.clear(); assert.equal(cart.size, 0)",
      "assert.deepEqual(new m.Cart().items, [])",
      "assert.equal(m.find(1), undefined)",
    );
    expect(await probe(NODE, { "src/new.js": code, "test/new.test.js": tests })).toEqual({
      findings: ["untested Cart.clear", "untested unused"],
      notes: [],
    });
  });

  test.for([
    ["asserts nothing", "m.add(1, 2)"],
    ["only trips over the result", "m.add(1, 2).toFixed()"],
    ["reads the source", 'assert.match(fs.readFileSync("src/new.js", "utf8"), /{\\s+return Math/)'],
  ])("a test that %s does not count", async ([, body = ""]) => {
    const changes = { ...ADD, "test/new.test.js": suite("src/new.js", body) };
    const { findings } = await judge(NODE, changes, "--strict");
    expect(findings).toEqual(["untested add (src/new.js:1)"]);
  });

  test("a boundary that no test pins is a note", async () => {
    const changes = {
      "src/new.js": "export function isAdult(age) {\n  return age >= 18;\n}\n",
      "test/new.test.js": suite("src/new.js", "assert.equal(m.isAdult(30), true)"),
    };
    expect(await probe(NODE, changes)).toEqual({
      findings: [],
      notes: ["survivor src/new.js:2: age >= 18 → age > 18"],
    });
  });

  test("a test may run it in a process with an empty environment, or in a sandbox", async () => {
    const tests = `${HEAD}import { execFileSync } from "node:child_process";
import vm from "node:vm";
test("cli", () => assert.equal(execFileSync(process.execPath, ["cli.js"], { env: {} }), "hi\\n"));
test("page", () => assert.equal(vm.runInNewContext(fs.readFileSync("page.js") + ";two()"), 2));`;
    const changes = {
      "cli.js": 'function main() { process.stdout.write("hi\\n"); }\nmain();\n',
      "page.js": "function two() { return 2; }\n",
      "test/new.test.js": tests,
    };
    expect(await probe(NODE, changes)).toEqual(CLEAN);
  });

  test("the one untested function among fifty is found within the budget", async () => {
    const forBun = (text: string) => text.replace("node:test", "bun:test");
    const numbers = Array.from({ length: 50 }, (_, index) => index);
    const bodies = numbers.map((n) => (n === 49 ? `m.f${n}()` : `assert.equal(m.f${n}(), ${n})`));
    const changes = {
      "src/new.js": numbers.map((n) => `export const f${n} = () => ${n};\n`).join(""),
      "test/new.test.js": forBun(suite("src/new.js", ...bodies)),
    };
    const files = {
      ...NODE,
      "package.json": manifest({ test: "bun test" }),
      ".gitignore": "node_modules\n",
      "test/old.test.js": forBun(NODE["test/old.test.js"]),
    };
    const project = await createProject({ files });
    project.write(changes);
    mkdirSync(`${project.dir}/node_modules/.bin`, { recursive: true });
    symlinkSync(runnerPaths.bun, `${project.dir}/node_modules/.bin/bun`);
    const { notes } = JSON.parse((await project.pawl("verify", "--json")).stdout);
    expect(notes.filter(({ kind }) => /^un(?:tested|probed)$/.test(kind))).toEqual([
      { kind: "untested", subject: "f49 (src/new.js:50)" },
    ]);
  });

  test.for([
    ["a new folder", 'fs.mkdirSync("out")', 'fs.rmdirSync("out")'],
    ["an ignored file", 'fs.openSync("tmp/lock", "wx")', 'fs.rmSync("tmp/lock")'],
    ["a lasting folder", 'fs.mkdirSync("out")', ""],
    ["a moved ignored file", 'fs.renameSync("tmp/old", "b")', 'fs.renameSync("b", "tmp/old")'],
    ["a moved file", 'fs.renameSync("a.txt", "b.txt")', 'fs.renameSync("b.txt", "a.txt")'],
    [
      "an edited file",
      'assert.ok(!fs.readFileSync("a.txt").length); fs.writeFileSync("a.txt", "a")',
      'fs.writeFileSync("a.txt", "")',
    ],
  ])("%s that one run leaves does not fail the next mutant", async ([, setUp, cleanUp]) => {
    const changes = {
      "src/new.js": "export const tested = () => Date.now();\nexport const idle = () => 1;\n",
      "test/new.test.js": suite(
        "src/new.js",
        `m.idle(); ${setUp}; assert.ok(m.tested() > 1); ${cleanUp}`,
      ),
    };
    const files = { ...NODE, "a.txt": "", ".gitignore": "tmp\n" };
    expect((await probe(files, { ...changes, "tmp/old": "" })).findings).toEqual(["untested idle"]);
  });

  test("a mutant that hangs is noticed", async () => {
    const changes = {
      "src/new.js": "export function finish(job) { job.done = true; }\n",
      "test/new.test.js": suite("src/new.js", "const job = {}; while (!job.done) m.finish(job);"),
    };
    expect(await probe(NODE, changes)).toEqual(CLEAN);
  });

  test("untested code that only moved is a note, unless it has lost its test", async () => {
    const files = { ...NODE, "src/a.js": "export function half(n) { return n / 2; }\n" };
    const changes = {
      "src/a.js": "export {};\n",
      "src/b.js": "export function halve(n) { return n / 2; }\nexport const one = () => 1;\n",
      "src/old.js": "export const one = Number.bind(null, 1);\n",
    };
    expect(await probe(files, changes)).toEqual({
      findings: ["untested one"],
      notes: ["untested halve"],
    });
  });

  test("a linter inside the test command neither notices nor hinders", async () => {
    const tools = temporaryFolder();
    writeFileSync(`${tools}/prettier`, "#!/bin/sh\n! grep -r pawl src\n", { mode: 0o755 });
    const scripts = { test: `PATH=$PATH:${tools} prettier --check . && node --test` };
    const changes = { ...ADD, "test/new.test.js": suite("src/new.js", "m.add(1, 2)") };
    expect(await probe({ ...NODE, "package.json": manifest(scripts) }, changes)).toEqual({
      findings: ["untested add"],
      notes: [],
    });
  });

  test("an unknown runner works by its exit code", async () => {
    const files = { "package.json": manifest({ test: "node check.js" }), "check.js": "" };
    const changes = {
      "src/new.js": `${ADD["src/new.js"]}export const idle = () => 1;\n`,
      "check.js":
        'import * as m from "./src/new.js";\nm.idle();\nprocess.exit(m.add(0, 0) ?? 1);\n',
    };
    const { findings } = await probe(files, changes);
    expect(findings.filter((line) => line.startsWith("untested"))).toEqual(["untested idle"]);
  });
});

test("TypeScript is built by tsc with its strictest settings before its tests run", async () => {
  const compilerOptions = {
    ...{ strict: true, allowUnreachableCode: false, noImplicitReturns: true, noUnusedLocals: true },
    ...{ outDir: "dist", rootDir: "src", module: "nodenext", noEmitOnError: true, types: [] },
  };
  const compiler = /--package=\S+/.exec(packageJson.scripts.typecheck)[0];
  const { stdout: tsc } = await execa("npx", ["--yes", compiler, "-c", "command -v tsc"]);
  const files = {
    "package.json": manifest({ build: tsc, test: "node --test" }),
    "tsconfig.json": JSON.stringify({ compilerOptions, include: ["src"] }),
    ".gitignore": "dist\n",
    "src/old.ts": "export const one = 1;\n",
    "test/old.test.js": suite("dist/old.js", "assert.equal(m.one, 1)"),
  };
  const changes = {
    "src/new.ts": `export function words(text: string) { return text.split(" "); }
export const idle = (n: number): number => n;\n`,
    "src/old.ts": `import { words } from "./new.js";
export const one = words("a").map((word) => word.length)[0];\n`,
    "test/new.test.js": suite("dist/new.js", "m.idle(1)"),
  };
  expect(await probe(files, changes)).toEqual({ findings: ["untested idle"], notes: [] });
});

describe.runIf(hasToolchain("pytest"))("Python", () => {
  test("each kind of function is judged by its own test", async () => {
    const files = {
      "pyproject.toml": "[tool.pytest.ini_options]\npythonpath = ['.']\n",
      "tests/test_old.py": "def test_old():\n    assert True\n",
    };
    const changes = {
      "shop.py": `"""A shop."""
from __future__ import annotations

def is_empty(items): return not items

class Cart:
    def __init__(self):
        """Starts empty."""
        self.items = [1]

    def price(self):
        raise NotImplementedError

def cheap(price):
    return price < 10

idle = lambda n: n
`,
      "tests/test_shop.py": `from shop import *
def test_empty(): assert not is_empty([1])
def test_cart(): assert Cart().items == [1]
def test_cheap(): assert cheap(1)
def test_idle(): idle(1).real
`,
    };
    expect(await probe(files, changes)).toEqual({
      findings: ["untested idle"],
      notes: ["survivor shop.py:15: price < 10 → price <= 10"],
    });
  });
});

describe.runIf(hasToolchain("go"))("Go", () => {
  test("expecting a zero value counts, and expecting nothing does not", async () => {
    const files = {
      "go.mod": "module shop\n\ngo 1.18\n",
      "old_test.go": 'package shop\n\nimport "testing"\n\nfunc TestOld(t *testing.T) {}\n',
    };
    const changes = {
      "shop.go": `package shop

import "net/url"

type Cart struct{ n int }

func (c *Cart) Check() (_ int, err error) { return c.n, nil }

func Cheap(price int) bool {
	return price < 10
}

func First[T any](items []T) T { return items[0] }

func Link(url *url.URL) *url.URL { return url }
`,
      "shop_windows.go": "package shop\n\nfunc Drive() string { return `C:` }\n",
      "shop_test.go": `package shop

import "testing"

func TestCheck(t *testing.T) { if _, err := new(Cart).Check(); err != nil { t.Fatal(err) } }
func TestCheap(t *testing.T) { if Cheap(50) { t.Fail() } }
func TestFirst(t *testing.T) { if First([]string{"a"}) != "a" { t.Fail() } }
func TestLink(t *testing.T) { Link(nil) }
`,
    };
    expect(await probe(files, changes)).toEqual({
      findings: ["untested Link"],
      notes: ["untested Drive", "survivor shop.go:10: price < 10 → price <= 10"],
    });
  });
});

describe.runIf(hasToolchain("cargo"))("Rust", () => {
  test("any return type compiles under deny(warnings), and a panic is no assertion", async () => {
    const files = {
      "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
      ".gitignore": "target\nCargo.lock\n",
      "src/lib.rs": "#[test]\nfn old() {}\n",
    };
    const code = `#![deny(warnings, unused, unreachable_pub, missing_debug_implementations)]
#[derive(Debug)]
pub struct Cart(pub u8);
pub type Outcome<T> = Result<T, Cart>;
pub fn cheap(price: u8) -> bool {
    price < 10
}
pub fn check(n: u8) -> Outcome<()> { Ok(assert_ne!(n, 0)) }
pub fn first<T: Clone>(items: &[T]) -> Option<&T> { items.first() }
pub fn digits() -> impl Iterator<Item = u8> { 0..10 }
pub const fn zero() -> u8 { 0 }
pub mod idle {
    pub fn name(text: &str) -> &str { text }
    pub fn cart() -> super::Cart { super::Cart(1) }
}
#[test]
fn old() {}
#[cfg(test)]
mod tests {
    use super::*;
    #[test] fn dear() { assert!(!cheap(50)); }
    #[test] fn fine() { assert!(check(1).is_ok()); }
    #[test] fn head() { assert_eq!(first(&[1]), Some(&1)); }
    #[test] fn ten() { assert_eq!(digits().count(), 10); }
    #[test] fn runs() { idle::name("a"); idle::cart(); }
}
`;
    expect(await probe(files, { "src/lib.rs": code })).toEqual({
      findings: ["untested cart", "untested name"],
      notes: ["unprobed zero", "survivor src/lib.rs:6: price < 10 → price <= 10"],
    });
  });
});

const SHELL = {
  ".claude/project-profile.yaml": "commands:\n  test: cat tests/*.sh | bash -e\n",
  "tests/old.sh": "true\n",
  "greet.sh": "echo hi\n",
  "other.sh": "echo a\n",
  "quiet.sh": "echo\n",
};

test("with no grammar, each file's change is taken out", async () => {
  const changes = {
    "tests/new.sh": '[ "$(bash greet.sh)" = hello ]\n',
    "greet.sh": "echo hello\n",
    "other.sh": "echo b\n",
    "quiet.sh": "# A comment.\necho\n",
  };
  expect((await probe(SHELL, changes)).findings).toEqual(["untested other.sh"]);
});

describe("a task that asks for tests", () => {
  const files = { ...NODE, ...ADD };
  const isMet = async (before: object, changes: object) => {
    const { findings } = await probe(before, changes, "--criteria", "Add tests for add");
    return findings.every((line) => !line.startsWith("unproved"));
  };

  test.for([
    [true, "assert.equal(m.add(1, 2), 2)"],
    [false, "m.add(1, 2).toFixed()"],
    [false, "const add = Math.max; assert.equal(add(1, 2), 2)"],
    [false, 'assert.ok(fs.readFileSync("src/new.js", "utf8").includes("Math.max(a, b)"))'],
  ] as const)("met is %s for %s", async ([met, body]) => {
    expect(await isMet(files, { "test/new.test.js": suite("src/new.js", body) })).toBe(met);
  });

  test.for([
    [true, "assert.equal(m.add(1, 2), 2)"],
    [false, "m.add(1, 2)"],
  ] as const)(
    "where breaking everything stops the import, met is %s for %s",
    async ([met, body]) => {
      const crashes = `${ADD["src/new.js"]}const list = () => [];\nlist().push(1);\n`;
      const changes = { "test/new.test.js": suite("src/new.js", body) };
      expect(await isMet({ ...files, "src/new.js": crashes }, changes)).toBe(met);
    },
  );

  test.for([
    [true, "process.exit(add(1, 2) === 2 ? 0 : 1)"],
    [false, "add(1, 2)"],
  ] as const)("with an unknown runner, met is %s for %s", async ([met, body]) => {
    const before = { ...ADD, "package.json": manifest({ test: "node test.js" }), "test.js": "" };
    const changes = { "test.js": `import { add } from "./src/new.js";\n${body};\n` };
    expect(await isMet(before, changes)).toBe(met);
  });
});
