import { UserError } from "../errors.ts";
import { isCheckOutput, ownChanges, withByproducts, withOutputs } from "../evidence/byproducts.ts";
import type { Check } from "../evidence/check.ts";
import { finding } from "../evidence/finding.ts";
import { deriveFindings, stillKnown } from "../evidence/findings.ts";
import { type Lineup, lineUp } from "../evidence/lineup.ts";
import { type Bench, runChecks } from "../evidence/run-checks.ts";
import type { Snapshots } from "../git/snapshots.ts";
import { type Baseline, isLastTask, type Run } from "../run/state.ts";
import type { GateReport } from "../run/step.ts";
import { currentChecks } from "./current-checks.ts";

/** Checks a claim made on `tree`. */
export async function runGate(claimed: Run, tree: string, snapshots: Snapshots, bench: Bench): Promise<GateReport> {
  if (!claimed.baseline) throw new UserError("The run has no baseline, because its first checks were cut short.");
  const run = { ...claimed, baseline: claimed.baseline };
  const last = isLastTask(run);
  const { lineup, results, unsettled, ...settled } = await settle(run, tree, snapshots, bench);
  const changes = ownChanges(snapshots.diff(run.baseline.tree, settled.tree), settled.byproducts);
  const { known } = run.baseline;
  const findings = deriveFindings({
    last,
    frozen: run.checks,
    known,
    hadTests: run.baseline.results.filter(({ testsRun }) => testsRun).map(({ id }) => id),
    results,
    lineup: lineup.findings,
    unsettled,
    changed: changes.length > 0,
  });
  const intact = run.checks.filter(({ command }) => lineup.findings.every(({ subject }) => subject !== command));
  const baseline = { ...run.baseline, known: stillKnown(known, results, intact) };
  return { ...settled, results, changes, findings, baseline };
}

/** Runs the checks, and once more if the tree moved under them, so that the results speak of the tree that is left. */
async function settle(run: Run & { baseline: Baseline }, claimed: string, snapshots: Snapshots, bench: Bench) {
  const round = async (from: string, known: Run["byproducts"]) => {
    const lineup = chooseChecks(run, bench.root);
    const results = reusablePass(run, from, lineup.checks) ?? (await runChecks(lineup.checks, bench));
    const tree = snapshots.take();
    const moved = snapshots.diff(from, tree).filter((change) => !isCheckOutput(change, known));
    const byproducts = withByproducts(known, moved, ownChanges(snapshots.diff(run.baseline.tree, from), known));
    return { moved, outcome: { lineup, results, tree, byproducts, unsettled: [] as string[] } };
  };
  const first = await round(claimed, run.byproducts);
  if (first.moved.length === 0) return first.outcome;
  const { moved, outcome } = await round(first.outcome.tree, first.outcome.byproducts);
  const tracked = snapshots.tracked(moved);
  const outputs = moved.filter((change) => !tracked.includes(change));
  return {
    ...outcome,
    byproducts: withOutputs(outcome.byproducts, outputs),
    unsettled: tracked.map(({ path }) => path),
  };
}

function chooseChecks(run: Run, root: string): Lineup {
  try {
    const { checks, findings } = lineUp(run, currentChecks(root, run));
    const fast = (check: Check) => ({ ...check, command: check.fastCommand ?? check.command });
    return { checks: isLastTask(run) ? checks : checks.map(fast), findings };
  } catch (error) {
    if (error instanceof UserError) return { checks: [], findings: [finding("unreadable", "checks", error.message)] };
    throw error;
  }
}

function reusablePass(run: Run, tree: string, checks: Check[]) {
  if (isLastTask(run) || run.gate?.tree !== tree) return undefined;
  const { results } = run.gate;
  const passed = (check: Check) =>
    results.some(({ command, outcome }) => command === check.command && outcome === "pass");
  return checks.length === results.length && checks.every(passed) ? results : undefined;
}
