import type { Check } from "../checks/check.ts";
import type { CheckRun } from "../checks/result.ts";
import { loggingAs, runCheck } from "../checks/run-checks.ts";
import { isTarget } from "../score/targets.ts";
import { type Failure, failuresOf } from "./failures.ts";
import type { Baseline } from "./record.ts";
import { blobsOf, inCopy, runNotingRewrites } from "./run-in-copy.ts";
import type { Candidate, Site } from "./terms.ts";

export interface FirstRun extends Required<Pick<Baseline, "rewrites" | "leftOut">> {
  /** As later gates are to run them. */
  checks: Check[];
  runs: CheckRun[];
  /** New files that the checks write, and that nothing ignores. */
  outputs: string[];
}

/**
 * Runs the baseline's checks on the tree that the copy shows. `task` is given at the start of a
 * run. Each check that fails is then dropped, or run without what made it fail, if it should be.
 */
export async function runBaseline(
  checks: Check[],
  shown: Candidate,
  site: Site,
  task?: string,
): Promise<FirstRun> {
  const { runs, rewrites } = await runNotingRewrites(checks, site);
  const outputs = checks.length > 0 ? site.copy.outputs() : [];
  const first: FirstRun = {
    checks: [...checks],
    runs,
    outputs,
    rewrites: blobsOf(rewrites),
    leftOut: site.copy.leftOut,
  };
  for (const [index, check] of checks.entries()) {
    const run = runs[index];
    if (task === undefined || !run || !run.exitedInFailure) continue;
    const confirmed =
      check.guessed && !isTarget(task, run)
        ? { check: { ...check, dropped: true }, run }
        : await withoutInterference(check, run, (variant) =>
            runOnFreshCopy(variant, checks, shown, site),
          );
    first.checks[index] = confirmed.check;
    runs[index] = confirmed.run;
  }
  if (checks.length > 0) site.copy.settle();
  return first;
}

/** The baseline's runs of the checks that go on running. */
export function lastingRuns({ checks, runs }: FirstRun): CheckRun[] {
  return runs.filter(({ id }) => !checks.some((check) => check.id === id && check.dropped));
}

export function failuresAt(first: FirstRun): Failure[] {
  return lastingRuns(first).flatMap(failuresOf);
}

/** If Pawl's probes or `CI=true` caused the failure, gives the check without the cause. */
async function withoutInterference(
  check: Check,
  failed: CheckRun,
  tryAs: (check: Check) => Promise<CheckRun>,
) {
  const checkWithout = (...without: NonNullable<Check["without"]>): Check => ({
    ...check,
    without,
  });
  const bare = await tryAs(checkWithout("probes", "ci"));
  // The second failure shows that the first was no flake.
  if (!doesBetter(bare, failed) || !doesBetter(bare, await tryAs(check)))
    return { check, run: failed };
  for (const variant of [checkWithout("ci"), checkWithout("probes")]) {
    const run = await tryAs(variant);
    if (!doesBetter(bare, run)) return { check: variant, run };
  }
  return { check: checkWithout("probes", "ci"), run: bare };
}

/**
 * Whether a check does better without probes. One that exits 0 too early, or despite a failure,
 * does not: without a probe that would only go unnoticed.
 */
function doesBetter(bare: CheckRun, probed: CheckRun): boolean {
  if (!probed.exitedInFailure) return false;
  if (bare.outcome === "pass") return true;
  const named = bare.printedFailures.length;
  const ranNothing = !probed.reported && probed.printedFailures.length === 0;
  return (
    bare.outcome === "fail" && named > 0 && (ranNothing || named < probed.printedFailures.length)
  );
}

/**
 * Runs a check on a fresh copy, so that it gains nothing from a fixer's edits in the failed run.
 */
async function runOnFreshCopy(
  check: Check,
  all: Check[],
  { tree, onDisk }: Candidate,
  site: Site,
): Promise<CheckRun> {
  await site.copy.show(tree, onDisk, site.signal);
  const copy = loggingAs(`without-${check.without?.join("-") ?? "nothing"}`, inCopy(site));
  for (const build of all.slice(
    0,
    all.findIndex(({ id }) => id === check.id),
  ))
    if (build.kind === "build") await runCheck(build, copy);
  return runCheck(check, copy);
}
