import { UserError } from "../errors.ts";
import { commitOf } from "../git/base.ts";
import { commitPatch, unstage } from "../git/commit.ts";
import { commitTree, mergeTrees } from "../git/merge.ts";
import { refSafe, taskSnapshot } from "../git/ref-names.ts";
import type { Snapshots } from "../git/snapshots.ts";
import { render } from "../report/render.ts";
import { end } from "../run/lifecycle.ts";
import { schedule } from "../run/schedule.ts";
import { isLive, type Run, type Task, withTask } from "../run/state.ts";
import { headline } from "../text.ts";
import type { Engine } from "./engine.ts";
import { afterLanding, afterSettingAside } from "./improvements.ts";
import { withoutOwnWork } from "./own-work.ts";
import { markPlan } from "./plan-marks.ts";
import { reverse } from "./reversal.ts";

type Transition = (current: Run) => Run;

/**
 * Lands or sets aside the tasks that have closed. The state records each decision first, and each step can be repeated,
 * so that after a crash the same is done again.
 */
export async function finishTasks(engine: Engine, closed: Run): Promise<Run> {
  let run = closed;
  for (const task of closed.tasks.filter(({ closing }) => closing)) {
    const snapshots = engine.project.snapshots(run.snapshots);
    const transition =
      task.status === "done" ? land(engine, snapshots, run, task) : setAside(engine, snapshots, run, task);
    const event = task.status === "done" ? "landed" : "set-aside";
    run =
      (await engine.change(event, (current) =>
        current?.id === closed.id ? scheduled(transition(current)) : undefined,
      )) ?? run;
    if (run.ending?.cause === "commit-refused") break;
    markPlan(engine, run);
  }
  return run;
}

function scheduled(run: Run): Run {
  return isLive(run) ? schedule(run) : run;
}

function land({ project }: Engine, snapshots: Snapshots, run: Run, task: Task): Transition {
  const tree = task.tree ?? run.tree;
  const base = task.base ?? withoutOwnWork(run, snapshots, tree);
  const patch = { from: base, to: tree };
  const name = taskSnapshot(run.id, task.id);
  snapshots.keep(name, tree, commitTree(snapshots.repo, base, "Before the task"));
  if (task.base) {
    const now = snapshots.take();
    const merged = mergeTrees(snapshots.repo, patch, now);
    // The user changed the same lines while the gate ran. The task is done again, from their version.
    if (merged.conflicts.length > 0) {
      return (current) =>
        withTask(current, task.id, {
          status: "open",
          closing: undefined,
          handedTo: undefined,
          base: undefined,
          ref: `refs/pawl/${name}`,
        });
    }
    snapshots.move(now, merged.tree);
  }
  try {
    const commit = run.options.commit
      ? commitPatch(snapshots, patch, render("reports/commit", { run, task }), run.limits.checkTimeoutMs)
      : undefined;
    const next = afterLanding(project, run, tree);
    return (current) => ({ ...withTask(current, task.id, { base, commit, closing: undefined }), ...next, touched: {} });
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return (current) => end(current, Date.now(), "commit-refused", error.message);
  }
}

/** Work done in place is saved and then reversed. Work in a worktree was never here, and is saved with its worktree. */
function setAside(engine: Engine, snapshots: Snapshots, run: Run, task: Task): Transition {
  const now = snapshots.take();
  const base = withoutOwnWork(run, snapshots, now);
  const name = `${run.id}/set-aside-${refSafe(task.id)}`;
  if (base !== now) snapshots.keep(name, now, commitTree(snapshots.repo, base, "Before the task"));
  const reversed = reverse(engine, snapshots, now, base);
  if (run.options.commit) unstage(snapshots, reversed);
  if (reversed.length > 0)
    engine.store.notices.add(`Set aside on refs/pawl/${name}: ${headline(reversed.join(", "), 300)}`);
  const ref = commitOf(snapshots.repo, `refs/pawl/${name}`) ? `refs/pawl/${name}` : task.ref;
  const next = afterSettingAside(snapshots, run, base);
  return (current) => ({
    ...withTask(current, task.id, { ref, closing: undefined }),
    ...next,
    tree: base,
    touched: {},
  });
}
