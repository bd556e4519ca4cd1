import { UserError } from "../errors.ts";
import type { Check } from "../evidence/check.ts";
import { finding } from "../evidence/finding.ts";
import type { CheckRun } from "../evidence/result.ts";
import { runChecks } from "../evidence/run-checks.ts";
import type { Run } from "../run/state.ts";
import { isCheckOutput, ownChanges, withByproducts, withOutputs } from "./byproducts.ts";
import { currentChecks } from "./current-checks.ts";
import { rerunFailures } from "./flaky.ts";
import { type Lineup, lineUp } from "./lineup.ts";
import type { Site, Terms } from "./terms.ts";

export interface Settled {
  tree: string;
  lineup: Lineup;
  runs: CheckRun[];
  /** Ids of tests that failed, and passed when they were run again. */
  flaky: Set<string>;
  byproducts: Run["byproducts"];
  /** Tracked files that moved on both runs of the checks. */
  unsettled: string[];
}

/** Runs the checks, and once more if the tree moved under them, so that the results speak of the tree that is left. */
export async function settle(terms: Terms, claimed: string, site: Site): Promise<Settled> {
  const { snapshots } = site;
  const round = async (from: string, known: Run["byproducts"]) => {
    const lineup = chooseChecks(terms, site.root);
    const { runs, flaky } = await rerunFailures(lineup.checks, await runChecks(lineup.checks, site), terms, site);
    const tree = snapshots.take();
    const moved = snapshots.diff(from, tree).filter((change) => !isCheckOutput(change, known));
    const byproducts = withByproducts(known, moved, ownChanges(snapshots.diff(terms.baseline.tree, from), known));
    return { moved, settled: { tree, lineup, runs, flaky, byproducts, unsettled: [] } };
  };
  const first = await round(claimed, terms.byproducts);
  if (first.moved.length === 0) return first.settled;
  const { moved, settled } = await round(first.settled.tree, first.settled.byproducts);
  const tracked = snapshots.tracked(moved);
  const outputs = moved.filter((change) => !tracked.includes(change));
  return {
    ...settled,
    byproducts: withOutputs(settled.byproducts, outputs),
    unsettled: tracked.map(({ path }) => path),
  };
}

function chooseChecks(terms: Terms, root: string): Lineup {
  try {
    const { checks, findings } = lineUp(terms, currentChecks(root, terms));
    const fast = (check: Check) => ({ ...check, command: check.fastCommand ?? check.command });
    return { checks: terms.last ? checks : checks.map(fast), findings };
  } catch (error) {
    if (error instanceof UserError) return { checks: [], findings: [finding("unreadable", "checks", error.message)] };
    throw error;
  }
}
