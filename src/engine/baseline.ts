import { withByproducts } from "../evidence/byproducts.ts";
import type { Check } from "../evidence/check.ts";
import { lineUp } from "../evidence/lineup.ts";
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
  const checks = run.checks.map((frozen, index) => adopted(frozen, current.shown[index] ?? frozen, run));
  const runnable = run.options.baseline ? lineUp(checks, { ...current, detected: [] }, run.witnessed).checks : [];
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

/** Takes a check's new meaning as the one to hold, unless the run itself changed a file that defines it. */
function adopted(frozen: Check, today: Check, run: Run): Check {
  const parts = Object.keys({ ...frozen.definition, ...today.definition });
  const touched = run.changes.some(({ path }) => parts.some((part) => part.split("#")[0] === path));
  return touched ? frozen : today;
}
