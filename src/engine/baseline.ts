import { withByproducts } from "../evidence/byproducts.ts";
import type { Check } from "../evidence/check.ts";
import { type CurrentChecks, lineUp } from "../evidence/lineup.ts";
import { runChecks } from "../evidence/run-checks.ts";
import { standingsAt } from "../evidence/standing.ts";
import type { Run } from "../run/state.ts";
import { currentChecks } from "./current-checks.ts";
import type { Engine } from "./engine.ts";
import { supervised } from "./supervise.ts";

/**
 * Runs the checks before the model works: at the start, and on resuming if others have changed the tree since it was
 * `left`. The run's own changes stay out of the baseline's tree. Returns nothing if the run was stopped meanwhile.
 */
export async function takeBaseline(engine: Engine, run: Run, left?: string): Promise<Run | undefined> {
  const snapshots = engine.project.snapshots(run.snapshots);
  const before = snapshots.take();
  if (run.baseline && (left ?? before) === before) return run;

  const current = currentChecks(engine.project.root, run);
  const checks = adoptedChecks(run, current);
  const shown = currentChecks(engine.project.root, { ...run, checks }).shown;
  const runnable = run.options.baseline ? lineUp({ ...run, checks }, { shown, detected: [] }).checks : [];
  const results = await supervised(engine, run, "baseline", (bench) => runChecks(runnable, bench));
  if (!results) return undefined;

  const now = snapshots.take();
  const own = new Set(run.changes.map(({ path }) => path));
  const othersChanges = snapshots.diff(left ?? now, now).filter(({ path }) => !own.has(path));
  const tree = run.baseline ? snapshots.apply(run.baseline.tree, othersChanges) : now;
  snapshots.keep(`${run.id}/baseline`, tree);
  const unjudged = own.size > 0 && run.gate?.tree !== left;
  return engine.advance(run, "baseline", (live) => ({
    ...live,
    checks,
    tree: now,
    byproducts: withByproducts(live.byproducts, snapshots.diff(before, now), live.changes),
    baseline: { tree, results, known: standingsAt(results, live, unjudged) },
  }));
}

/** The checks as others have left them, the user's profile included, except where the run itself changed a definition. */
function adoptedChecks(run: Run, { shown, detected }: CurrentChecks): Check[] {
  const touched = ({ definition }: Check) =>
    run.changes.some(({ path }) => Object.keys(definition).some((part) => part.split("#")[0] === path));
  const profiled = detected.filter((check) => check.source === "profile" && !touched(check));
  const kept = run.checks.map((frozen, index) => {
    const today = shown[index] ?? frozen;
    return touched(frozen) || touched(today) ? frozen : today;
  });
  return [...kept.filter(({ kind }) => profiled.every((check) => check.kind !== kind)), ...profiled];
}
