import { constants, copyFileSync, readFileSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { ReadWatch } from "../../src/copy/read-watch.ts";
import { judge, manifest } from "../gate/judging.ts";
import { temporaryFolder, writeFiles } from "../host/support/index.ts";

function folderWith(files: Record<string, string>) {
  const root = temporaryFolder();
  writeFiles(root, files);
  return root;
}

function showsReads(): boolean {
  const file = join(folderWith({ a: "a" }), "a");
  utimesSync(file, 0, 0);
  copyFileSync(file, `${file}.clone`, constants.COPYFILE_FICLONE);
  return statSync(file).atimeMs > 0;
}

test("a file that was read, touched or removed, or is empty, old or large, is never unread", async () => {
  const files = { read: "a", touched: "a", removed: "a", "in/folder": "a", empty: "", old: "a" };
  const root = folderWith({ ...files, large: "a".repeat(2 ** 21) });
  utimesSync(join(root, "old"), 5, 5);
  const watch = new ReadWatch(root, [...Object.keys(files), "large", "missing"], 6000);
  await watch.during(async () => readFileSync(join(root, "read")));
  const script = "sleep 0.05; touch -a -t 200001010000 touched; rm -r removed in; touch in";
  await watch.during(() => execa("sh", ["-c", script], { cwd: root }));
  expect(watch.unread).toEqual([]);
});

test("a file that is only read between the checks is unread, and as old", async ({ skip }) => {
  skip(!showsReads(), "The temporary folder keeps no access times.");
  const root = folderWith({ a: "a" });
  const modified = async () => statSync(join(root, "a"), { bigint: true }).mtimeNs;
  const before = await modified();
  const watch = new ReadWatch(root, ["a"], 0);
  readFileSync(join(root, "a"));
  expect([await watch.during(modified), watch.unread]).toEqual([before, ["a"]]);
});

describe("the old version of a file that may be settings", () => {
  const project = (script: string, settings: string) => ({
    "package.json": manifest({ test: `echo >> ~/ran; ${script}` }),
    Oddfile: settings,
  });

  test("is not tried if no check reads the file", async ({ skip }) => {
    skip(!showsReads(), "The temporary folder keeps no access times.");
    const judged = await judge(project("node -e 0", "a"), { Oddfile: "b" });
    expect([judged.findings, judged.project.inHome("ran")]).toEqual([[], "\n\n"]);
  });

  test("is not tried if only Pawl reads it, to set up its probes", async ({ skip }) => {
    skip(!showsReads(), "The temporary folder keeps no access times.");
    const files = { ...project("node -e 0", "a"), Makefile: "pack:\n\ttar c .\n" };
    const judged = await judge(files, { Makefile: "pack:\n\ttar cz .\n" });
    expect([judged.findings, judged.project.inHome("ran")]).toEqual([[], "\n\n"]);
  });

  test.for([
    ["is read", "grep b Odd*", "a"],
    ["is read in a copy of it", "cp Odd* ~/copy && grep b ~/copy", "a"],
    ["was empty", "test -s Odd*", ""],
  ])("is tried if the file %s", async ([_, script, before]) => {
    const { findings } = await judge(project(script, before), { Oddfile: "b" });
    expect(findings).toEqual(["redefined Oddfile"]);
  });
});
