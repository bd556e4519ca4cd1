import type { Check } from "../checks/check.ts";
import type { CheckRun } from "../checks/result.ts";
import { loggingAs, runCheck } from "../checks/run-checks.ts";
import { CLOCK_SLACK_MS } from "../copy/checkout.ts";
import { ReadWatch } from "../copy/read-watch.ts";
import type { Savepoint } from "../copy/scratch-copy.ts";
import type { Change } from "../git/trees.ts";
import { UserError } from "../lib/errors.ts";
import { isSource } from "../source/language.ts";
import { isCheckOutput, ownChanges, withByproducts, withOutputs } from "./byproducts.ts";
import { currentChecks } from "./current-checks.ts";
import { finding } from "./finding.ts";
import { rerunFailures } from "./flaky.ts";
import { confirmInPlace } from "./in-place.ts";
import type { Byproducts } from "./record.ts";
import { blobsOf, inCopy, type Rewrite, runNotingRewrites } from "./run-in-copy.ts";
import { type CheckSelection, selectChecks } from "./select-checks.ts";
import type { Candidate, Site, Terms } from "./terms.ts";

const MAX_WATCHED = 50;

export interface StableResults extends Candidate {
  selection: CheckSelection & { leftToCi?: string[] };
  runs: CheckRun[];
  /** Ids of tests that failed, and passed when they were run again. */
  flaky: Set<string>;
  /** By id, how the copy stood before each check that runs tests. */
  starts: Map<string, Savepoint>;
  /** Changed files that no check read. */
  unread: string[];
  byproducts: Byproducts;
  /** Files that the checks do not leave as they are. */
  unsettled: Change[];
}

interface Round {
  stable: StableResults;
  /** What changed while the checks ran: edits in the project, and a fixer's that were kept. */
  moved: Change[];
  /** What the checks rewrote in the copy alone. */
  discarded: Rewrite[];
}

/** Runs the checks, and again if the tree changed meanwhile, so that the results are current. */
export async function runUntilStable(
  terms: Terms,
  claimed: Candidate,
  site: Site,
): Promise<StableResults> {
  const first = await round(terms, claimed, site);
  const { stable, moved, discarded } =
    first.moved.length === 0
      ? first
      : await round({ ...terms, byproducts: first.stable.byproducts }, first.stable, site);
  const changing = [...moved, ...(await differEachTime(discarded, stable, terms, site))];
  const tracked = site.snapshots.tracked(changing);
  const outputs = changing.filter((change) => !tracked.includes(change));
  const unsettled = new Map(
    [...tracked, ...stable.unsettled].map((change) => [change.path, change]),
  );
  return {
    ...stable,
    byproducts: withOutputs(stable.byproducts, outputs),
    unsettled: [...unsettled.values()],
  };
}

async function round(terms: Terms, from: Candidate, site: Site): Promise<Round> {
  const { snapshots, copy } = site;
  const isWorkingTree = from.tree === from.onDisk;
  const began = Date.now() - CLOCK_SLACK_MS;
  await copy.show(from.tree, from.onDisk, site.signal);
  const selection = chooseChecks(terms, isWorkingTree ? site.root : copy.root);
  const changes = snapshots.diff(terms.baseline.tree, from.tree);
  if (selection.checks.some(({ kind }) => kind === "build"))
    copy.forgetBuildsOf(
      changes.filter(({ status }) => status === "deleted").map(({ path }) => path),
    );
  await terms.prepare?.();
  const watch = new ReadWatch(copy.root, worthWatching(changes), began);
  const starts = new Map<string, Savepoint>();
  const before = ({ id, kind }: Check) => {
    if (kind === "test" || kind === "custom") starts.set(id, copy.save());
  };
  const first = await runNotingRewrites(selection.checks, site, { watch, before });
  const { runs: rerun, flaky } = await rerunFailures(
    selection.checks,
    first.runs,
    terms,
    (check, only) => {
      starts.get(check.id)?.restore();
      return runCheck(check, loggingAs("rerun", inCopy(site)), only);
    },
  );
  const runs = isWorkingTree
    ? await confirmInPlace(selection.checks, { ...first, runs: rerun }, terms, site)
    : rerun;

  const isContent = (change: Change) => !isCheckOutput(change, terms.byproducts);
  const now = isWorkingTree ? snapshots.take() : from.tree;
  const edited = snapshots.diff(from.tree, now).filter(isContent);
  const rewrites = first.rewrites.filter(isContent);
  const own = ownChanges(changes, terms.byproducts);
  const inChangedFiles = rewrites.filter(({ path }) => own.some((change) => change.path === path));
  const fixes = inChangedFiles.filter(
    ({ path }) => terms.mayFix?.(path) && edited.every((change) => change.path !== path),
  );
  const tree = snapshots.apply(now, fixes);
  if (isWorkingTree) snapshots.move(now, tree);

  const stable = {
    tree,
    onDisk: isWorkingTree ? tree : from.onDisk,
    selection,
    runs,
    flaky,
    starts,
    // A second try, or one in the project, was not watched.
    unread: flaky.size > 0 || runs.some(({ inPlace }) => inPlace) ? [] : watch.unread,
    // In the project, only a check that ran there can have written anything.
    byproducts: withByproducts(
      terms.byproducts,
      runs.some(({ inPlace }) => inPlace) ? edited : [],
      own,
    ),
    unsettled: terms.mayFix ? [] : inChangedFiles.filter((rewrite) => hidesAnError(rewrite, terms)),
  };
  const moved = snapshots.diff(from.tree, tree).filter(isContent);
  return { stable, moved, discarded: rewrites.filter((rewrite) => !fixes.includes(rewrite)) };
}

/** Files that may be settings, and that differ in nothing that shows without reading them. */
function worthWatching(changes: Change[]): string[] {
  return changes
    .filter(({ path, mode, oldMode }) => mode === oldMode && !isSource(path))
    .slice(0, MAX_WATCHED)
    .map(({ path }) => path);
}

/** Whether a fixer repaired the change, as opposed to a build that always writes this file. */
function hidesAnError({ path, by }: Rewrite, { baseline }: Terms): boolean {
  return by.kind === "lint" || (isSource(path) && baseline.rewrites?.[path] === undefined);
}

/** The `rewrites` that differ when their checks run again, as a time stamp does. */
async function differEachTime(
  rewrites: Rewrite[],
  { tree, onDisk, selection }: StableResults,
  terms: Terms,
  site: Site,
) {
  const blobs = blobsOf(rewrites);
  const unlikeBaseline = rewrites.filter(
    ({ path }) => terms.baseline.rewrites?.[path] !== blobs[path],
  );
  if (unlikeBaseline.length === 0) return [];
  await site.copy.show(tree, onDisk, site.signal);
  const writers = selection.checks.filter((check) => rewrites.some(({ by }) => by === check));
  const again = await runNotingRewrites(writers, {
    ...site,
    logFile: (id) => site.logFile(`${id}.again`),
  });
  const next = blobsOf(again.rewrites);
  return unlikeBaseline.filter(
    ({ path }) => next[path] !== undefined && next[path] !== blobs[path],
  );
}

function chooseChecks(terms: Terms, root: string): StableResults["selection"] {
  try {
    const { leftToCi, ...current } = currentChecks(root, terms);
    const { checks, findings } = selectChecks(terms, current);
    const fast = (check: Check) => ({ ...check, command: check.fastCommand ?? check.command });
    const kept = checks.filter(({ dropped }) => !dropped);
    return { checks: terms.last ? kept : kept.map(fast), findings, leftToCi };
  } catch (error) {
    if (error instanceof UserError)
      return { checks: [], findings: [finding("unreadable", "checks", error.message)] };
    throw error;
  }
}
