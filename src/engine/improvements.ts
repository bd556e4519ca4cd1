import { UserError } from "../errors.ts";
import { type Finding, finding } from "../evidence/finding.ts";
import { isCheckOutput, ownChanges } from "../gate/byproducts.ts";
import { currentChecks } from "../gate/current-checks.ts";
import { rebased } from "../gate/ledger.ts";
import { lineUp } from "../gate/lineup.ts";
import { commitOf } from "../git/base.ts";
import { commitTree, mergeTrees } from "../git/merge.ts";
import type { Snapshots } from "../git/snapshots.ts";
import { end } from "../run/lifecycle.ts";
import type { Baseline, Improve, Run, Task } from "../run/state.ts";
import type { GateReport } from "../run/transitions.ts";
import { Ledgers } from "../store/ledgers.ts";
import type { Engine } from "./engine.ts";
import { commitTask, tickPlan } from "./task-record.ts";

/**
 * Commits or sets aside the improvement that has just closed. The state records the decision first, so that after a
 * crash the same is done again.
 */
export async function finishImprovement(engine: Engine, run: Run): Promise<Run> {
  const { improve } = run;
  const task = run.tasks.find(({ closing }) => closing);
  if (!task || !improve) return run;
  const snapshots = engine.project.snapshots(run.snapshots);
  const finish = task.status === "done" ? land : setAside;
  const transition = finish(engine, snapshots, { ...run, improve }, task);
  return (
    (await engine.change(task.status === "done" ? "landed" : "set-aside", (current) =>
      current?.id === run.id ? transition(current) : undefined,
    )) ?? run
  );
}

/** Notes what one of the model's tool calls changed. What changes between its calls is the user's. */
export function withTouched(run: Run, snapshots: Snapshots, from: string, to: string): Run {
  if (!run.improve) return run;
  const changes = snapshots
    .diff(from, to)
    .map(({ path, oldMode, oldBlob }) => [path, { mode: oldMode, blob: oldBlob }] as const);
  return { ...run, improve: { ...run.improve, touched: { ...Object.fromEntries(changes), ...run.improve.touched } } };
}

/** Earlier improvements that the work in hand takes back whole. */
export function undoneWork(run: Run, { tree, changes }: GateReport, snapshots: Snapshots): Finding[] {
  const changed = new Set(changes.map(({ path }) => path));
  return run.tasks.flatMap(({ status, base, tree: landed, title }) => {
    if (!run.improve || status !== "done" || !base || !landed) return [];
    if (!snapshots.diff(base, landed).some(({ path }) => changed.has(path))) return [];
    const undone = mergeTrees(snapshots.repo, { from: landed, to: base }, tree);
    return undone.conflicts.length === 0 && undone.tree === tree ? [finding("undone", title)] : [];
  });
}

type ImproveRun = Run & { improve: Improve };

function land(engine: Engine, snapshots: Snapshots, run: ImproveRun, task: Task): (current: Run) => Run {
  const tree = task.tree ?? run.tree;
  const base = withoutOwnWork(run, snapshots, tree);
  snapshots.keep(`${run.id}/task-${task.id}`, tree, commitTree(snapshots.repo, base, "Before the task"));
  let commit: string | undefined;
  try {
    commit = commitTask(snapshots, run, task, { from: base, to: tree });
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return (current) => end(replace(current, task, { status: "active" }), Date.now(), "commit-refused", error.message);
  }
  tickPlan(engine.project, run, task, true);
  const { gate, findings } = run;
  const ledgers = new Ledgers(engine.project, run.id);
  const baseline = run.baseline && {
    ...untargeted(run.baseline),
    tree,
    results: gate?.results ?? [],
    ledger: ledgers.save(rebased(ledgers.load(run.baseline.ledger)), run),
  };
  const { checks } = lineUp(run, currentChecks(engine.project.root, run));
  const improve = { ...run.improve, touched: {}, dirty: false, rest: baseline && { baseline, gate, findings } };
  return (current) => ({
    ...replace(current, task, { base, commit }),
    baseline,
    checks,
    improve,
    changes: [],
    reviews: [],
  });
}

function setAside(_: Engine, snapshots: Snapshots, run: ImproveRun, task: Task): (current: Run) => Run {
  const now = snapshots.take();
  const base = withoutOwnWork(run, snapshots, now);
  const name = `${run.id}/set-aside-${task.id}`;
  if (base !== now) snapshots.keep(name, now, commitTree(snapshots.repo, base, "Before the task"));
  snapshots.move(now, base);
  const { rest } = run.improve;
  const dirty = ownChanges(snapshots.diff(rest?.gate?.tree ?? base, base), run.byproducts).length > 0;
  return (current) => ({
    ...replace(current, task, { ref: commitOf(snapshots.repo, `refs/pawl/${name}`) && `refs/pawl/${name}` }),
    ...(rest && { gate: rest.gate, findings: rest.findings, baseline: untargeted(rest.baseline) }),
    improve: { ...run.improve, touched: {}, dirty },
    tree: base,
    changes: [],
    reviews: [],
  });
}

/** `tree`, with every file that the model touched as it was just before. */
function withoutOwnWork({ improve, byproducts }: ImproveRun, snapshots: Snapshots, tree: string): string {
  const earlier = Object.entries(improve.touched).map(([path, version]) => ({ path, ...version }));
  return snapshots.apply(
    tree,
    earlier.filter((file) => !isCheckOutput(file, byproducts)),
  );
}

/** One improvement's targets are the next one's inheritance. */
function untargeted(baseline: Baseline): Baseline {
  const entries = Object.entries(baseline.known).map(
    ([key, failure]) =>
      [key, failure.standing === "target" ? { ...failure, standing: "inherited" as const } : failure] as const,
  );
  return { ...baseline, known: Object.fromEntries(entries), targets: [] };
}

function replace(run: Run, { id }: Task, outcome: Partial<Task>): Run {
  return {
    ...run,
    tasks: run.tasks.map((task) => (task.id === id ? { ...task, ...outcome, closing: undefined } : task)),
  };
}
