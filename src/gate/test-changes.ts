import { type Finding, finding } from "../evidence/finding.ts";
import type { TestRecord } from "../evidence/runners/test-report.ts";
import { lostAssertions } from "../evidence/source/assertions.ts";
import { embeddedTestsOf } from "../evidence/source/embedded-tests.ts";
import { losesLines } from "../text.ts";
import type { Edit, Edits } from "./edits.ts";
import { isOwed, type Ledger, type LedgerEntry, type Seen, titleOf } from "./ledger.ts";
import { altersOldTests } from "./mixing.ts";
import type { Replay } from "./replay.ts";

export interface TestEvidence {
  ledger: Ledger;
  seen: Seen;
  /** Checks whose missing tests need no other explanation: they broke, were not run, or ran in their fast form. */
  partial: Set<string>;
  edits: Edits;
  replay: Replay;
}

export interface TestChanges {
  findings: Finding[];
  removed: LedgerEntry[];
  renamed: LedgerEntry[];
  added: TestRecord[];
  /** Paths whose edit changed nothing that the tests demand. */
  harmless: string[];
}

/** Accounts for every test that the run owes, and every edit to one. */
export function judgeTests(evidence: TestEvidence): TestChanges {
  const { ledger, seen, partial, edits, replay } = evidence;
  const altered = edits.files.filter(altersOldTests);
  const weakened = new Set(
    lostAssertions(sideOf(altered, "before"), sideOf(stillRun(evidence), "after")).map(({ path }) => path),
  );
  for (const { path, before, after, role } of edits.files) {
    if (
      role === "code" &&
      after !== undefined &&
      losesLines(embeddedTestsOf(path, before), embeddedTestsOf(path, after))
    )
      weakened.add(path);
  }
  const owed = Object.values(ledger.tests).filter((entry) => isOwed(entry) && !partial.has(entry.check));
  const skipped = owed.filter(({ id }) => seen.get(id)?.status === "skip");
  const gone = owed.filter(({ id }) => !seen.has(id));
  const { renamed, added } = pairRenames(gone.filter(survives(evidence, weakened)), evidence);
  const paired = new Set(renamed);
  const removed = gone.filter((entry) => !paired.has(entry));

  const aboutTest = (kind: "removed" | "skipped") => (test: LedgerEntry) =>
    finding(kind, titleOf(test), edits.patchOf(test.file ?? ""));
  const aboutFile = (kind: "weakened" | "unreplayed") => (path: string) => finding(kind, path, edits.patchOf(path));
  const accounted = new Set([...removed, ...skipped].flatMap(({ id, file }) => [id, file]));
  const changed = replay.failures.filter(({ key }) => !accounted.has(key));
  const causes = replay.causes.map(({ path }) => path);
  const diffsBehind = (file = "") =>
    (causes.includes(file) ? [file] : causes.slice(0, 3)).map(edits.patchOf).join("\n");
  const findings = [
    ...removed.map(aboutTest("removed")),
    ...skipped.map(aboutTest("skipped")),
    ...changed.map(({ subject, file, run }) => ({ ...finding("changed", subject, diffsBehind(file)), log: run.log })),
    ...[...weakened]
      .filter((path) => !accounted.has(path) && changed.every(({ file }) => file !== path))
      .map(aboutFile("weakened")),
    ...(replay.available ? [] : causes.map(aboutFile("unreplayed"))),
  ];
  const harmless = findings.length === 0 && replay.causes.length > 0 ? altered.map(({ path }) => path) : [];
  return { findings, removed, renamed, added, harmless };
}

/** Files in which an assertion still counts. A test file from which no test was heard is not one. */
function stillRun({ edits, seen, partial, ledger }: TestEvidence): Edit[] {
  const heard = new Set([...seen.values()].map(({ file }) => file));
  const heardBefore = new Set(Object.values(ledger.tests).map(({ file }) => file));
  const silenced = ({ path, role, status }: Edit) =>
    role === "test" && !heard.has(path) && (status === "added" || heardBefore.has(path));
  const canTell = partial.size === 0 && heard.size > 0 && !heard.has(undefined);
  return edits.files.filter(
    (edit) => (edit.role !== "code" || edit.path.endsWith(".rs")) && !(canTell && silenced(edit)),
  );
}

function sideOf(edits: Edit[], side: "before" | "after") {
  return edits.flatMap((edit) => (edit[side] === undefined ? [] : [{ path: edit.path, text: edit[side] }]));
}

/** Whether what a vanished test demanded still holds, and is still demanded. */
function survives({ replay, edits, ledger, seen }: TestEvidence, weakened: Set<string>) {
  const passing = new Set([...replay.seen.values()].filter(({ status }) => status === "pass").map(leafOf));
  const moved = new Set(edits.files.filter(({ movedTo }) => movedTo).map(({ path }) => path));
  const before = Map.groupBy(
    Object.values(ledger.tests).filter(({ atBaseline }) => atBaseline),
    ({ file }) => file,
  );
  const now = Map.groupBy(seen.values(), ({ file }) => file);
  // A title can be computed, from a version for one. The file is then as it was, with as many tests.
  const isRetitledByCode = (file: string | undefined) =>
    file !== undefined &&
    edits.files.every(({ path }) => path !== file) &&
    before.get(file)?.length === now.get(file)?.length;
  return (test: LedgerEntry): boolean => {
    if (!test.atBaseline) return true;
    if (weakened.has(test.file ?? "")) return false;
    if (isRetitledByCode(test.file)) return true;
    const replayed = replay.seen.get(test.id);
    return replayed ? replayed.status === "pass" : moved.has(test.file ?? "") && passing.has(leafOf(test));
  };
}

/** Each vanished test needs a new passing one to have become: of the same title if there is one. */
function pairRenames(vanished: LedgerEntry[], { ledger, seen }: TestEvidence) {
  const fresh = new Set<TestRecord>(
    [...seen.values()].filter(({ id, status }) => status === "pass" && !ledger.tests[id]?.atBaseline),
  );
  const [byLeaf, byFile] = [Map.groupBy(fresh, leafOf), Map.groupBy(fresh, ({ file }) => file)];
  const take = (entry: LedgerEntry, candidates: Iterable<TestRecord> = []) => {
    for (const test of candidates) {
      // The run's own test can only have become one that has not been seen before.
      if ((entry.atBaseline || !ledger.tests[test.id]) && fresh.delete(test)) {
        if (!entry.atBaseline) ownSuccessors.push(test);
        return true;
      }
    }
    return false;
  };
  const ownSuccessors: TestRecord[] = [];
  const retitled = vanished.filter((entry) => !take(entry, byLeaf.get(leafOf(entry))));
  const lost = new Set(retitled.filter((entry) => !take(entry, byFile.get(entry.file)) && !take(entry, fresh)));
  return { renamed: vanished.filter((entry) => !lost.has(entry)), added: [...fresh, ...ownSuccessors] };
}

function leafOf({ name }: { name: string }): string {
  return name.split(/ > |::/).at(-1) ?? name;
}
