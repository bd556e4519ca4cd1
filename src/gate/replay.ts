import type { Check } from "../evidence/check.ts";
import type { CheckRun } from "../evidence/result.ts";
import { sharesProcess } from "../evidence/runners/listen.ts";
import type { TestRecord } from "../evidence/runners/test-report.ts";
import { actsOnOtherTests } from "../evidence/source/roles.ts";
import type { Edit } from "./edits.ts";
import { type Failure, failuresOf } from "./failures.ts";
import { type Seen, testsIn } from "./ledger.ts";
import { altersOldTests, type Mix, oldTestsOnNewCode } from "./mixing.ts";
import { runInScratch } from "./scratch.ts";
import type { Settled } from "./settle.ts";
import type { Site, Terms } from "./terms.ts";

/** A suite that takes longer is not run whole again only because a test file was added. */
const QUICK_SUITE_MS = 120_000;

/** What the baseline's tests say of the new code. */
export interface Replay {
  /** The edits that made it necessary. */
  causes: Edit[];
  available: boolean;
  /** What fails with the old tests and not with the new. */
  failures: Failure[];
  seen: Seen;
}

export const NO_REPLAY: Replay = { causes: [], available: true, failures: [], seen: new Map() };

export async function replay(edits: Edit[], terms: Terms, settled: Settled, site: Site): Promise<Replay> {
  const plan = planReplay(edits, terms, testsIn(settled.runs));
  const checks = testChecks(settled).filter(({ id }) => terms.checks.some((frozen) => frozen.id === id));
  if (!plan || checks.length === 0) return NO_REPLAY;
  const runs = await tryMix({ name: "replay", mix: oldTestsOnNewCode(edits), checks, only: plan.only }, settled, site);
  const real = new Set(settled.runs.flatMap(failuresOf).map(({ key }) => key));
  const failures = (runs ?? []).flatMap(failuresOf).filter(({ key }) => !real.has(key) && !settled.flaky.has(key));
  const seen = testsIn(runs ?? []);
  // A replay in which the runner was not heard proves nothing.
  const silent = runs?.some(
    ({ id, reported }) => !reported && settled.runs.some((run) => run.id === id && run.reported),
  );
  return { causes: plan.causes, available: runs !== undefined && (failures.length > 0 || !silent), failures, seen };
}

/** Checks that run tests, and that ended by themselves. */
export function testChecks({ lineup, runs }: Settled): Check[] {
  const runsTests = ({ kind, reported }: CheckRun) => reported || kind === "test" || kind === "custom";
  const ended = runs.filter((run) => runsTests(run) && ["pass", "fail"].includes(run.outcome));
  return lineup.checks.filter(({ id }) => ended.some((run) => run.id === id));
}

/**
 * Runs a mixed tree in a scratch copy. A failure there is believed only if the unmixed copy matches the real tree, so
 * that the copy itself is not its cause. Returns nothing if it does not.
 */
export async function tryMix(
  { name, mix, checks, only }: { name: string; mix: Mix; checks: Check[]; only: TestRecord[] | undefined },
  { tree: current, runs: real, flaky }: Settled,
  site: Site,
): Promise<CheckRun[] | undefined> {
  const tree = site.snapshots.apply(current, mix.reverted);
  const mixed = await runInScratch({ name, tree, current, rewritten: mix.rewritten, checks, only }, site);
  const expected = new Set([...real.flatMap(failuresOf).map(({ key }) => key), ...flaky]);
  const asExpected = (runs: CheckRun[]) => runs.flatMap(failuresOf).every(({ key }) => expected.has(key));
  if (!mixed || asExpected(mixed)) return mixed;
  const control = await runInScratch(
    { name: `${name}-control`, tree: current, current, checks, only: survivors(only, real) },
    site,
  );
  return control && asExpected(control) ? mixed : undefined;
}

/** The control runs the same files where they still exist, and everything where none does. */
function survivors(only: TestRecord[] | undefined, real: CheckRun[]): TestRecord[] | undefined {
  const files = new Set(only?.map(({ file }) => file));
  const kept = [...testsIn(real).values()].filter(({ file }) => files.has(file));
  return kept.length > 0 ? kept : undefined;
}

/** Which edits call for a replay, and which tests they can affect. No `only` means all of them. */
function planReplay(
  edits: Edit[],
  { ledger, baseline }: Terms,
  seen: Seen,
): { causes: Edit[]; only?: TestRecord[] } | undefined {
  const old = Object.values(ledger.tests).filter(({ atBaseline }) => atBaseline);
  const added = edits.filter(({ status, role }) => status === "added" && role !== "code");
  const altered = edits.filter(altersOldTests);
  // Any added helper can shadow a module, and where files share a process, so can any added test.
  const shared =
    baseline.results.every(({ ms }) => ms < QUICK_SUITE_MS) && old.some(({ runner }) => sharesProcess(runner));
  const codeChanged = edits.some(({ role }) => role === "code");
  const pervasive = added.filter(
    ({ path, role, after = "" }) =>
      actsOnOtherTests(path, after) || (codeChanged && (role === "support" || (role === "test" && shared))),
  );
  // A test that has turned green must not owe that to a file that was added beside it.
  const cured =
    added.length > 0
      ? old.filter(({ id, atBaseline }) => atBaseline === "fail" && seen.get(id)?.status === "pass")
      : [];
  const unnamedCure =
    added.length > 0 &&
    baseline.results.some(({ outcome, testsRun, reported }) => outcome !== "pass" && !reported && testsRun !== null);
  const causes = [...altered, ...(cured.length > 0 || unnamedCure ? added : pervasive)];
  const hadTests = old.length > 0 || baseline.results.every(({ reported }) => !reported);
  if (causes.length === 0 || (altered.length === 0 && !hadTests)) return undefined;

  const byFile = Map.groupBy(old, ({ file }) => file);
  const narrow =
    pervasive.length === 0 &&
    !unnamedCure &&
    altered.every(({ path, movedTo }) => byFile.has(path) && !(movedTo && /\.(go|rs)$/.test(path)));
  const affected = [...altered.flatMap(({ path }) => byFile.get(path) ?? []), ...cured];
  return { causes, only: narrow ? affected.map((entry) => ({ ...entry, status: "pass" })) : undefined };
}
