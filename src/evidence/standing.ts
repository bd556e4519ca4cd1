import type { Baseline, Run } from "../run/state.ts";
import { isTarget } from "../score/targets.ts";
import { failuresOf } from "./failures.ts";
import type { CheckResult } from "./result.ts";

/**
 * Sorts a baseline's failures into targets and inherited ones. For a resumed run, what the run already knew stays as it
 * was, and a failure that its own `unjudged` work may have caused is never accepted.
 */
export function standingsAt(results: CheckResult[], run: Run, unjudged: boolean): Baseline["known"] {
  const regressions = new Set(run.findings.filter(({ kind }) => kind === "regression").map(({ subject }) => subject));
  const others = run.options.knownFailing && !unjudged ? "accepted" : "inherited";
  const failures = results.flatMap(failuresOf);
  const named = failures.filter(({ test, result }) => isTarget(run.task, { ...result, test }));
  // A task that singles out a test which no failure matches still asks for a fix, so it then covers them all.
  const targets = new Set(
    named.some(({ test }) => test) ? named : failures.filter(({ result }) => isTarget(run.task, result)),
  );
  const entries = failures
    .filter(({ subject }) => !regressions.has(subject))
    .map((failure) => [failure.key, targets.has(failure) ? "target" : others] as const);
  return { ...Object.fromEntries(entries), ...run.baseline?.known };
}
