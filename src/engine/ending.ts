import { ownChanges } from "../gate/byproducts.ts";
import { renderRun } from "../report/view.ts";
import { end } from "../run/lifecycle.ts";
import { type Cause, type Run, statusOf } from "../run/state.ts";
import type { Engine } from "./engine.ts";
import { notify } from "./notify.ts";
import { isSupervised, metered } from "./owner.ts";
import { markPlan } from "./plan-marks.ts";
import { retire } from "./worktrees.ts";

/** Ends a live run. Its owner's next event concludes it. */
export function halt(engine: Engine, run: Run, cause: Cause, detail = ""): Promise<Run | undefined> {
  return engine.advance(run, cause === "handover" ? cause : "end", (current) =>
    end(current, Date.now(), cause, detail),
  );
}

/**
 * Closes the books on a run that has ended, once its model has stopped working: records the tree that it left, and
 * returns the ending card. Returns nothing if that has been done already.
 */
export async function conclude(engine: Engine): Promise<string | undefined> {
  const ending = engine.store.read();
  if (ending?.awaits !== "notice") return undefined;
  if (ending.crew) {
    await retire(engine, ending, ending.crew.workers, true);
    markPlan(engine, ending);
  }
  const run = await engine.change("concluded", (ended) => {
    if (ended?.awaits !== "notice") return undefined;
    const snapshots = engine.project.snapshots(ended.snapshots);
    const judged = ["complete", "needs-review"].includes(statusOf(ended));
    const tree = judged ? ended.tree : snapshots.take();
    snapshots.keep(`${ended.id}/ending`, tree);
    const changes = ownChanges(snapshots.diff(ended.origin ?? ended.baseline?.tree ?? tree, tree), ended.byproducts);
    return {
      ...metered(ended),
      treeAtEnding: tree,
      changes,
      awaits: ended.ending?.cause === "question" ? "message" : undefined,
    };
  });
  if (!run) return undefined;
  writeReports(engine, run);
  // Under `pawl run`, the supervisor knows which ending is the last.
  if (!isSupervised(run)) await notify(engine, run);
  return renderRun("cards/ending", run);
}

export function writeReports(engine: Engine, run: Run): void {
  engine.writeFile(run, "receipt.md", renderRun("reports/receipt", run));
  if (statusOf(run) === "stuck") engine.writeFile(run, "stuck-report.md", renderRun("reports/stuck", run));
}
