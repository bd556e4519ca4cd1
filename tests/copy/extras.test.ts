import { readdirSync, readFileSync, readlinkSync, statSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { Extras } from "../../src/copy/extras.ts";
import { temporaryFolder, writeFiles } from "../host/support/index.ts";

async function saved(files: Record<string, string>, setUp = ":") {
  const root = temporaryFolder();
  const run = (script: string) => execa("sh", ["-ec", script], { cwd: root });
  writeFiles(root, files);
  await run(`${setUp}; sleep 0.02`);
  const extras = new Extras(() => readdirSync(root).map((name) => join(root, name)));
  const read = (path: string) => readFileSync(join(root, path), "utf8");
  return { root, run, extras, read };
}

test("what was added, edited, moved or removed is put back, as often as it happens", async () => {
  const { root, run, extras, read } = await saved(
    { db: "a", "in/moved": "b", "gone/tool": "c" },
    "chmod 700 gone/tool; touch -t 200001010000 db; ln -s db link",
  );
  const modified = statSync(join(root, "db")).mtimeMs;
  for (const _ of [1, 2]) {
    await run("printf z >db; mv in/moved new; rm -r gone link; mkdir -p in/a/b");
    extras.restore();
    expect(readdirSync(root, { recursive: true }).sort().join(" ")).toBe(
      "db gone gone/tool in in/moved link",
    );
    expect([read("db"), read("in/moved"), readlinkSync(join(root, "link"))]).toEqual([
      "a",
      "b",
      "db",
    ]);
    expect(statSync(join(root, "gone/tool")).mode & 0o777).toBe(0o700);
    expect(statSync(join(root, "db")).mtimeMs).toBe(modified);
  }
});

test("nothing is written through a link that took the place of a folder or a file", async () => {
  const outside = temporaryFolder();
  writeFiles(outside, { a: "theirs" });
  const { run, extras, read } = await saved({ "in/a": "ours", b: "ours" });
  await run(`rm -r in b; ln -s ${outside} in; ln -s ${outside}/a b`);
  extras.restore();
  const theirs = readFileSync(join(outside, "a"), "utf8");
  expect([read("in/a"), read("b"), theirs]).toEqual(["ours", "ours", "theirs"]);
});

test("packages and caches keep what they gain", async () => {
  const { run, extras, read } = await saved({ "node_modules/a": "" });
  await run("mkdir target; printf a | tee node_modules/b target/CACHEDIR.TAG");
  extras.restore();
  expect([read("node_modules/b"), read("target/CACHEDIR.TAG")]).toEqual(["a", "a"]);
});
