import type { Check } from "../../checks/check.ts";
import { isGoal } from "../../checks/check.ts";
import { resultOf } from "../../checks/result.ts";
import { readingOf } from "../../checks/results/probes-in-use.ts";
import { failuresAt, lastingRuns, runBaseline } from "../../gate/baseline.ts";
import { currentChecks } from "../../gate/current-checks.ts";
import { subjectWithLine } from "../../gate/failures.ts";
import { EMPTY_LEDGER, testsIn, withBaseline } from "../../gate/ledger.ts";
import { type CurrentChecks, selectChecks } from "../../gate/select-checks.ts";
import { standingsAt } from "../../gate/standing.ts";
import type { Snapshots } from "../../git/snapshots.ts";
import type { Run } from "../../run/state.ts";
import { Ledgers } from "../../store/ledgers.ts";
import type { Engine } from "../engine.ts";
import { whileRunning } from "../stoppable.ts";
import { sweepLeftovers } from "./leftovers.ts";

/**
 * Runs the checks before the model works: at the start, and on resuming if the tree differs from
 * the one that the run `left`. The run's own changes stay out of the baseline's tree. Returns
 * nothing if the run was stopped meanwhile.
 */
export async function takeBaseline(
  engine: Engine,
  run: Run,
  left?: string,
): Promise<Run | undefined> {
  sweepLeftovers(engine);
  const snapshots = engine.project.snapshots(run.snapshots);
  const before = snapshots.take();
  if (run.baseline && (left ?? before) === before) return run;

  const current = currentChecks(engine.project.root, run);
  const adopted = adoptedChecks(run, current);
  const shown = currentChecks(engine.project.root, { ...run, checks: adopted }).shown;
  const selection = run.options.baseline
    ? selectChecks({ ...run, checks: adopted }, { shown, detected: [] }).checks
    : [];
  const runnable = selection.filter(({ dropped }) => !dropped);
  const first = await whileRunning(engine, run, "baseline", async (site) => {
    if (runnable.length > 0) await site.copy.show(before, before, site.signal);
    return runBaseline(
      runnable,
      { tree: before, onDisk: before },
      site,
      run.baseline ? undefined : run.task,
    );
  });
  if (!first) return undefined;
  const { runs, rewrites, leftOut } = first;
  const checks = adopted.map((check) => {
    const { dropped, without } = first.checks.find(({ id }) => id === check.id) ?? check;
    return { ...check, dropped, without };
  });

  const now = snapshots.take();
  const own = new Set(
    snapshots.diff(run.baseline?.tree ?? now, left ?? now).map(({ path }) => path),
  );
  const othersChanges = snapshots.diff(left ?? now, now).filter(({ path }) => !own.has(path));
  const tree = run.baseline ? snapshots.apply(run.baseline.tree, othersChanges) : now;
  snapshots.keep(`${run.id}/baseline`, tree);
  // On resuming, an open regression stays one, and `--known-failing` accepts no failure that the
  // run's ungated work may have caused.
  const regressions = new Set(
    run.findings.filter(({ kind }) => kind === "regression").map(({ subject }) => subject),
  );
  const failures = failuresAt(first).filter(
    (failure) => !regressions.has(subjectWithLine(failure)),
  );
  const accepted = run.options.knownFailing && (own.size === 0 || run.gate?.tree === left);
  const goals = new Set(checks.filter(isGoal).map(({ id }) => id));
  const { ofGoals = [], ofOthers = [] } = Object.groupBy(failures, (failure) =>
    goals.has(failure.run.id) ? "ofGoals" : "ofOthers",
  );
  const known = {
    ...standingsAt(ofGoals, "", "inherited"),
    ...standingsAt(ofOthers, run.task, accepted ? "accepted" : "inherited"),
    ...run.baseline?.known,
  };
  const targets = Object.keys(known).filter((key) => known[key]?.standing === "target");

  const ledgers = new Ledgers(engine.project, run.id);
  const earlier = run.baseline ? ledgers.load(run.baseline.ledger) : EMPTY_LEDGER;
  const others = new Set(othersChanges.map(({ path }) => path));
  const ledger = ledgers.save(
    withBaseline(earlier, testsIn(lastingRuns(first)), { own, others }),
    run,
  );
  const baseline = {
    tree,
    results: runs.map(resultOf),
    known,
    targets: [...new Set([...(run.baseline?.targets ?? []), ...targets])],
    ledger,
    rewrites,
    leftOut,
    reading: readingOf(run.baseline),
  };
  const { outputs } = first;
  const usersEdit = left && editOfOwnFiles(snapshots, left, now, own);
  const taken = { checks, baseline, tree: now, outputs, ...(usersEdit && { usersEdit }) };
  return (await engine.send(run, { kind: "baseline", ...taken }))?.run;
}

/** The baseline cannot hold these edits, so they are noted, to be left out of a pull request. */
function editOfOwnFiles(snapshots: Snapshots, left: string, now: string, own: Set<string>) {
  const edits = snapshots.diff(left, now).filter(({ path }) => own.has(path));
  if (edits.length === 0) return undefined;
  return { from: left, to: snapshots.pinned(snapshots.apply(left, edits)) };
}

/** The checks as they are defined now, except those whose definition the run has changed. */
function adoptedChecks(run: Run, { shown, detected }: CurrentChecks): Check[] {
  const touched = ({ definition }: Check) =>
    run.changes.some(({ path }) =>
      Object.keys(definition).some((part) => part.split("#")[0] === path),
    );
  const profiled = detected.filter((check) => check.source === "profile" && !touched(check));
  const kept = run.checks.map((frozen, index) => {
    const today = shown[index] ?? frozen;
    return touched(frozen) || touched(today) ? frozen : today;
  });
  return [
    ...kept.filter((own) => isGoal(own) || profiled.every(({ kind }) => kind !== own.kind)),
    ...profiled,
  ];
}
