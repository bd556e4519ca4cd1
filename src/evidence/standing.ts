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
  const entries = results.flatMap(failuresOf).flatMap(({ key, subject, test, result: { kind, command } }) => {
    if (regressions.has(subject)) return [];
    return [[key, isTarget(run.task, { kind, command, test }) ? "target" : others] as const];
  });
  return { ...Object.fromEntries(entries), ...run.baseline?.known };
}
