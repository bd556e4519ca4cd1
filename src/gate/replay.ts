import { join } from "node:path";
import type { Check } from "../checks/check.ts";
import type { CheckRun } from "../checks/result.ts";
import type { TestRecord } from "../checks/results/test-record.ts";
import { probeOf, sharesProcess } from "../checks/runners/registry.ts";
import { readText } from "../lib/files.ts";
import { languageOf } from "../source/language.ts";
import { actsOnOtherTests } from "../source/roles.ts";
import type { Edit } from "./edits.ts";
import { type Failure, failuresOf } from "./failures.ts";
import { type ReportedTests, testsIn } from "./ledger.ts";
import { altersOldTests, mixedTree, oldTestsOnNewCode } from "./mixed-trees.ts";
import { runInScratch, type Trial } from "./run-in-copy.ts";
import type { StableResults } from "./stable-results.ts";
import type { Site, Terms } from "./terms.ts";
import { withUnexpectedPasses } from "./unexpected-passes.ts";

/** A suite that takes longer is not run whole again only because a test file was added. */
const QUICK_SUITE_MS = 120_000;

export const COVERAGE_MISSED =
  /coverage.*(?:not (?:met|meet|reached)|below|less than)|coverage failure/i;

/** What the baseline's tests say of the new code. */
export interface Replay {
  /** The edits that made it necessary. */
  causes: Edit[];
  available: boolean;
  /** What fails with the old tests and not with the new. */
  failures: Failure[];
  seen: ReportedTests;
}

export const NO_REPLAY: Replay = { causes: [], available: true, failures: [], seen: new Map() };

export async function replay(
  edits: Edit[],
  terms: Terms,
  stable: StableResults,
  site: Site,
): Promise<Replay> {
  const plan = planReplay(edits, terms, testsIn(stable.runs));
  const checks = testChecks(stable).filter(({ id }) =>
    terms.checks.some((frozen) => frozen.id === id),
  );
  if (!plan || checks.length === 0) return NO_REPLAY;
  const { causes, only } = plan;
  const tree = mixedTree(stable.tree, oldTestsOnNewCode(edits), edits, site.snapshots);
  // Test files that a runner loads as they are written are no part of the build.
  const isLoaded = ({ runner }: TestRecord) => !probeOf(runner)?.runsBuiltTests;
  const keepsBuild = only?.every(isLoaded) === true && site.copy.shows(stable.tree);
  // The old tests must not gain, or suffer, from what the new ones left.
  const rewind = () => keepsBuild && stable.starts.get(checks[0]?.id ?? "")?.restore();
  const built = rewind();
  const replayed = await tryTests({ name: "replay", tree, checks, only, built }, stable, site);
  if (!replayed) return { ...NO_REPLAY, causes, available: false };
  const runs = replayed.map((run) => withUnexpectedPasses(run, owedBy(run, only, terms)));

  const real = new Set([...stable.runs.flatMap(failuresOf).map(({ key }) => key), ...stable.flaky]);
  const unexpected = (tried: CheckRun[]) =>
    tried
      .flatMap((run) => (failsForFewTests(run, only, terms, site) ? [] : failuresOf(run)))
      .filter(({ key }) => !real.has(key));
  const failures = unexpected(runs);
  // Tests that share a process may depend on those that were left out. A failure then counts only
  // if the same selection passes with the run's own versions.
  if (only && failures.some(({ test }) => !test?.runner || sharesProcess(test.runner))) {
    const same = {
      name: "replay-control",
      tree: stable.tree,
      checks,
      only: remainingTests(only, stable.runs),
      built: rewind(),
    };
    const control = await tryTests(same, stable, site);
    if (!control || unexpected(control).length > 0)
      return { ...NO_REPLAY, causes, available: false };
  }
  // A replay without the runner's report proves nothing.
  const lacksReport = runs.some(
    ({ id, reported }) => !reported && stable.runs.some((run) => run.id === id && run.reported),
  );
  return { causes, available: failures.length > 0 || !lacksReport, failures, seen: testsIn(runs) };
}

/** Checks that run tests, and that ended by themselves. */
export function testChecks({ selection, runs }: StableResults): Check[] {
  const runsTests = ({ kind, reported }: CheckRun) =>
    reported || kind === "test" || kind === "custom";
  const ended = runs.filter((run) => runsTests(run) && ["pass", "fail"].includes(run.outcome));
  return selection.checks.filter(({ id }) => ended.some((run) => run.id === id));
}

/**
 * Runs tests on another tree, after its build. Returns nothing if they cannot be run apart from the
 * real tree.
 */
export async function tryTests(
  trial: Omit<Trial, "current">,
  { onDisk, selection, runs: real }: StableResults,
  site: Site,
): Promise<CheckRun[] | undefined> {
  const isTried = ({ id }: { id: string }) => trial.checks.some((check) => check.id === id);
  if (real.some((run) => run.inPlace && isTried(run))) return undefined;
  const buildsItself = real
    .filter(isTried)
    .every(
      ({ tests }) => tests.length > 0 && tests.every(({ runner }) => probeOf(runner)?.compiles),
    );
  const needsBuild = !trial.built && !buildsItself;
  const checks = selection.checks.filter(
    (check) => isTried(check) || (check.kind === "build" && needsBuild),
  );
  return (await runInScratch({ ...trial, checks, current: onDisk }, site))?.filter(isTried);
}

/** Whether a check failed only because too few tests ran, as under a coverage threshold. */
function failsForFewTests(
  run: CheckRun,
  only: TestRecord[] | undefined,
  terms: Terms,
  { root }: Site,
): boolean {
  if (run.outcome !== "fail" || !run.reported || run.testsFailed > 0) return false;
  const ran = new Set(run.tests.map(({ file }) => file));
  return (
    owedBy(run, only, terms).every(({ file }) => ran.has(file)) &&
    (only !== undefined || COVERAGE_MISSED.test(readText(join(root, run.log)) ?? ""))
  );
}

/** The baseline's tests that a check of the replay was to run. */
function owedBy(run: CheckRun, only: TestRecord[] | undefined, { ledger }: Terms) {
  return (only ?? Object.values(ledger.tests).filter(({ atBaseline }) => atBaseline)).filter(
    ({ id }) => ledger.tests[id]?.check === run.id,
  );
}

/** The tests to run for comparison: the same files if any still exist, and otherwise all. */
function remainingTests(only: TestRecord[], real: CheckRun[]): TestRecord[] | undefined {
  const files = new Set(only.map(({ file }) => file));
  const kept = [...testsIn(real).values()].filter(({ file }) => files.has(file));
  return kept.length > 0 ? kept : undefined;
}

/** Which edits call for a replay, and which tests they can affect. No `only` means all of them. */
function planReplay(
  edits: Edit[],
  { ledger, baseline }: Terms,
  seen: ReportedTests,
): { causes: Edit[]; only?: TestRecord[] } | undefined {
  const old = Object.values(ledger.tests).filter(({ atBaseline }) => atBaseline);
  const added = edits.filter(({ status, role }) => status === "added" && role !== "code");
  const altered = edits.filter(altersOldTests);
  // An added helper can shadow a module. So can an added test, if files may share a process.
  const unknownRunner = baseline.results.some(
    ({ kind, reported }) => !reported && ["test", "custom"].includes(kind),
  );
  const shared =
    baseline.results.every(({ ms }) => ms < QUICK_SUITE_MS) &&
    (unknownRunner || old.some(({ runner }) => sharesProcess(runner)));
  const codeChanged = edits.some(({ role }) => role === "code");
  const affectingAll = added.filter(
    ({ path, role, after = "" }) =>
      actsOnOtherTests(path, after) ||
      (codeChanged && (role === "support" || (role === "test" && shared))),
  );
  // A test that has turned green must not owe that to a file that was added beside it.
  const nowPassing =
    added.length > 0
      ? old.filter(({ id, atBaseline }) => atBaseline === "fail" && seen.get(id)?.status === "pass")
      : [];
  const mayHaveFixedCheck =
    added.length > 0 &&
    baseline.results.some(
      ({ outcome, testsRun, reported }) => outcome !== "pass" && !reported && testsRun !== null,
    );
  const causes = [
    ...altered,
    ...(nowPassing.length > 0 || mayHaveFixedCheck ? added : affectingAll),
  ];
  const hadTests = old.length > 0 || unknownRunner || baseline.results.length === 0;
  if (causes.length === 0 || (altered.length === 0 && !hadTests)) return undefined;

  const byFile = Map.groupBy(old, ({ file }) => file);
  const narrow =
    affectingAll.length === 0 &&
    !mayHaveFixedCheck &&
    altered.every(
      ({ path, movedTo }) =>
        byFile.has(path) && !(movedTo && languageOf(path).testFiles.namedByPlace),
    );
  const affected = [...altered.flatMap(({ path }) => byFile.get(path) ?? []), ...nowPassing];
  return {
    causes,
    only: narrow ? affected.map((entry) => ({ ...entry, status: "pass" })) : undefined,
  };
}
