import type { CheckRun } from "../checks/result.ts";
import { OUTSIDE_TESTS } from "../checks/results/events.ts";
import type { TestRecord } from "../checks/results/test-record.ts";

const MARK = { pass: "P", fail: "F", skip: "S" } as const;
const ABSENT = "-";
const SEVERITY = ["skip", "pass", "fail"] as const;

export interface LedgerEntry extends Pick<TestRecord, "id" | "runner" | "file" | "name"> {
  check: string;
  /** Absent for a test that the run added. */
  atBaseline?: TestRecord["status"];
  /** One mark for each gate: P, F, S, or - where it did not run. */
  history: string;
  flaky?: boolean;
  /** A test of the run's own that was renamed, and is no longer looked for. */
  retired?: boolean;
}

/** Every test that a run has seen, by id. */
export interface Ledger {
  gates: number;
  tests: Record<string, LedgerEntry>;
}

export const EMPTY_LEDGER: Ledger = { gates: 0, tests: {} };

export type ReportedTests = Map<string, TestRecord & { check: string }>;

/** The reported tests by id. One that two checks run fails if it fails in either. */
export function testsIn(runs: CheckRun[]): ReportedTests {
  const seen: ReportedTests = new Map();
  for (const { id: check, tests } of runs.filter(({ reported }) => reported)) {
    for (const test of tests.filter(({ loadFailure }) => !loadFailure)) {
      const other = seen.get(test.id);
      if (!other || SEVERITY.indexOf(test.status) > SEVERITY.indexOf(other.status))
        seen.set(test.id, { ...test, check });
    }
  }
  return seen;
}

export function hasPassed(entry: LedgerEntry | undefined): boolean {
  return entry?.atBaseline === "pass" || (entry?.history.includes(MARK.pass) ?? false);
}

export function hasOnlyPassed(entry: LedgerEntry | undefined): boolean {
  const marks = [...(entry?.history ?? "")].filter((mark) => mark !== ABSENT);
  return marks.length > 0 && marks.every((mark) => mark === MARK.pass);
}

/**
 * Whether the test must still be there: it failed at the baseline, or has passed at some point. A
 * failure outside any test leaves no result behind when it is fixed.
 */
export function isOwed(entry: LedgerEntry): boolean {
  const failed = entry.atBaseline === "fail" && !entry.name.endsWith(OUTSIDE_TESTS);
  return !entry.retired && (failed || hasPassed(entry));
}

/**
 * Records the baseline's tests. On resuming, tests in files that `others` changed are recorded
 * afresh, and tests in the run's `own` files still count as added by the run.
 */
export function withBaseline(
  ledger: Ledger,
  seen: ReportedTests,
  files: { own: Set<string>; others: Set<string> },
): Ledger {
  const tests = Object.fromEntries(
    Object.entries(ledger.tests).filter(([, { file }]) => !files.others.has(file ?? "")),
  );
  for (const test of seen.values()) {
    tests[test.id] ??= {
      ...entryFor(test, ledger),
      atBaseline: files.own.has(test.file ?? "") ? undefined : test.status,
    };
  }
  return { ...ledger, tests };
}

export function withGate(
  ledger: Ledger,
  seen: ReportedTests,
  marks: { flaky: Set<string>; renamed: Set<string> },
): Ledger {
  const tests = { ...ledger.tests };
  for (const test of seen.values()) tests[test.id] ??= entryFor(test, ledger);
  for (const [id, entry] of Object.entries(tests)) {
    const status = seen.get(id)?.status;
    tests[id] = {
      ...entry,
      history: entry.history + (status ? MARK[status] : ABSENT),
      ...(marks.flaky.has(id) && { flaky: true }),
      ...(marks.renamed.has(id) && !entry.atBaseline && { retired: true }),
    };
  }
  return { gates: ledger.gates + 1, tests };
}

export function titleOf({ file, name }: Pick<TestRecord, "file" | "name">): string {
  return file === undefined || name.includes(file) ? name : `${name} (${file})`;
}

function entryFor(
  { id, runner, file, name, check }: TestRecord & { check: string },
  { gates }: Ledger,
): LedgerEntry {
  return { id, runner, file, name, check, history: ABSENT.repeat(gates) };
}

/** Makes the latest gate the baseline, so that tests that have landed count as old tests. */
export function rebased({ gates, tests }: Ledger): Ledger {
  const entries = Object.entries(tests).flatMap(([id, entry]) => {
    const atBaseline = SEVERITY.find((status) => entry.history.endsWith(MARK[status]));
    return atBaseline ? [[id, { ...entry, atBaseline }] as const] : [];
  });
  return { gates, tests: Object.fromEntries(entries) };
}
