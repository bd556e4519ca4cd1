import { ownChanges } from "../gate/byproducts.ts";
import { renderRun } from "../report/view.ts";
import { type Run, statusOf } from "../run/state.ts";
import type { Engine } from "./engine.ts";
import { notify } from "./notify.ts";
import { isSupervised, metered } from "./owner.ts";
import { markPlan } from "./plan-marks.ts";
import { retire } from "./worktrees.ts";

/** Records the tree that a run left, writes its reports, and returns the ending card. */
export async function closeBooks(engine: Engine, ending: Run): Promise<string | undefined> {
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
