import type { Check } from "../checks/check.ts";
import type { CheckRun } from "../checks/result.ts";
import type { TestRecord } from "../checks/results/test-record.ts";
import { sharesProcess } from "../checks/runners/registry.ts";
import { isOwed } from "./ledger.ts";
import type { Terms } from "./terms.ts";

/** Runs a check on the files that its first run began with, and not on what that run left. */
type RunAgain = (check: Check, only?: TestRecord[]) => Promise<CheckRun>;

/**
 * Runs new failures once more. A test that then passes is flaky, and counts as passed. A target
 * gets no second try.
 */
export async function rerunFailures(
  checks: Check[],
  first: CheckRun[],
  terms: Terms,
  runAgain: RunAgain,
) {
  const flaky = new Set<string>();
  const runs: CheckRun[] = [];
  for (const run of first) {
    const check = checks.find(({ id }) => id === run.id);
    const newFailures =
      run.reported && run.outcome === "fail"
        ? run.tests.filter((test) => isNewFailure(test, terms))
        : [];
    if (!check || newFailures.length === 0) {
      runs.push(run);
      continue;
    }
    const again = await rerun(check, run, newFailures, terms, runAgain);
    const passedAgain = passedIn(again, newFailures);
    for (const id of passedAgain) flaky.add(id);
    runs.push(merged(run, again, passedAgain));
  }
  return { runs, flaky };
}

function isNewFailure({ id, status, loadFailure }: TestRecord, { baseline }: Terms): boolean {
  return status === "fail" && !loadFailure && !baseline.known[id] && !baseline.targets.includes(id);
}

async function rerun(
  check: Check,
  first: CheckRun,
  newFailures: TestRecord[],
  { ledger }: Terms,
  runAgain: RunAgain,
) {
  const ran = new Set(first.tests.map(({ id }) => id));
  const notRun = Object.values(ledger.tests).filter(
    (entry) => entry.check === check.id && isOwed(entry) && !ran.has(entry.id),
  );
  const narrow = await runAgain(check, newFailures);
  if (
    passedIn(narrow, newFailures).size === 0 ||
    narrow.tests.length >= first.tests.length + notRun.length
  )
    return narrow;
  // Passing alone is not enough where another file may have caused the failure, or the failure kept
  // others from running.
  const mayDependOnOthers =
    notRun.length > 0 || newFailures.some(({ runner }) => sharesProcess(runner));
  // A few tests can also fail a check for being few, as under a threshold of coverage.
  const tooFew = narrow.outcome === "fail" && narrow.testsFailed === 0;
  return mayDependOnOthers || tooFew ? runAgain(check) : narrow;
}

function passedIn({ tests }: CheckRun, newFailures: TestRecord[]): Set<string> {
  const wanted = new Set(newFailures.map(({ id }) => id));
  return new Set(
    tests.filter(({ id, status }) => status === "pass" && wanted.has(id)).map(({ id }) => id),
  );
}

function merged(first: CheckRun, again: CheckRun, passedAgain: Set<string>): CheckRun {
  if (passedAgain.size === 0) return first;
  const ran = new Set(first.tests.map(({ id }) => id));
  const tests = [
    ...first.tests.map(
      (test): TestRecord =>
        passedAgain.has(test.id) ? { ...test, status: "pass", message: undefined } : test,
    ),
    ...again.tests.filter(({ id }) => !ran.has(id)),
  ];
  const testsFailed = tests.filter(({ status }) => status === "fail").length;
  // With no failing test left, the second run's exit code decides.
  return {
    ...(testsFailed === 0 ? again : first),
    ms: first.ms + again.ms,
    testsRun: first.testsRun,
    tests,
    testsFailed,
  };
}
