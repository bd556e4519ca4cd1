import { isAbsolute, relative } from "node:path";
import type { RawReport, RawTest } from "./events.ts";
import { cleanMessage } from "./message.ts";
import type { TestRecord } from "./test-report.ts";

/** These runners name a test by its package or crate, so it keeps its id when it moves to another file. */
const SCOPED = ["go", "cargo"];

/** `roots` are the spellings of the project's folder, the real path first. */
export function toRecords(reports: RawReport[], roots: [string, ...string[]]): TestRecord[] {
  const stripRoot = rootStripper(roots);
  const unique = duplicateCounter();
  const named = new Set(reports.flatMap(({ tests }) => tests.map(({ file }) => file ?? "")));
  const files = new Map([...named].map((file) => [file, isAbsolute(file) ? relative(roots[0], file) : file]));
  const toRecord = (runner: string, test: RawTest): TestRecord => {
    const file = test.file && files.get(test.file);
    const scope = test.scope && stripRoot(test.scope);
    const name = stripRoot(test.name);
    const place = SCOPED.includes(runner) ? scope : [scope, file].filter(Boolean).join(":");
    return {
      id: unique(`${runner}:${place ?? ""}::${name}`),
      runner,
      ...(file && { file }),
      name,
      status: test.status,
      ...(test.status === "fail" && test.message && { message: cleanMessage(test.message, stripRoot) }),
      ...(test.loadFailure && { loadFailure: true }),
    };
  };
  return reports.flatMap(({ runner, tests }) => tests.map((test) => toRecord(runner, test)));
}

/** The package or crate of a record from Go or cargo. */
export function scopeOf({ id, runner }: TestRecord): string {
  return id.slice(runner.length + 1, id.indexOf("::"));
}

function rootStripper(roots: string[]): (text: string) => string {
  const spellings = roots.flatMap((root) => [`file://${encodeURI(root)}`, root]).sort((a, b) => b.length - a.length);
  const escaped = spellings.map((root) => root.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const pattern = new RegExp(`(?<![\\w.-])(?:${escaped.join("|")})(/|(?![\\w-]))`, "g");
  return (text) => text.replace(pattern, (_root, slash) => (slash ? "" : "."));
}

function duplicateCounter(): (id: string) => string {
  const counts = new Map<string, number>();
  return function unique(id): string {
    const count = (counts.get(id) ?? 0) + 1;
    counts.set(id, count);
    // A title may itself end in " #2".
    return count === 1 ? id : unique(`${id} #${count}`);
  };
}
