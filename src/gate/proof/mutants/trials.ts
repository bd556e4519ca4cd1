import { join } from "node:path";
import type { Check } from "../../../checks/check.ts";
import type { CheckRun } from "../../../checks/result.ts";
import { type CheckSite, loggingAs, runCheck } from "../../../checks/run-checks.ts";
import { probeOf } from "../../../checks/runners/registry.ts";
import type { Savepoint } from "../../../copy/scratch-copy.ts";
import { readText } from "../../../lib/files.ts";
import { COVERAGE_MISSED } from "../../replay.ts";
import { inCopy } from "../../run-in-copy.ts";
import { budgetMsOf, passesInCopy, type Work } from "../work.ts";
import type { Outcome } from "./outcome.ts";
import type { Suite } from "./suites.ts";

const LOG = "mutant";

/** A run that takes this many times as long as the unbroken one, and this much more, hangs. */
const HANG = { factor: 3, marginMs: 3000 };
/** A quicker suite is left to end by itself, and so to clean up after its tests. */
const WORTH_STOPPING_MS = 2000;

/** Ends an experiment that cannot tell: time is up, or the tests do not run as they should. */
export class Inconclusive extends Error {}

/** What `experiment` gives, or undefined if it is inconclusive. */
export async function ifConclusive<T>(experiment: () => Promise<T>): Promise<T | undefined> {
  try {
    return await experiment();
  } catch (error) {
    if (error instanceof Inconclusive) return undefined;
    throw error;
  }
}

/** Runs suites on trees in the copy, all within one budget. */
export class Trials {
  private readonly deadline: number;
  private shown?: { tree: string; builds?: boolean; start?: Savepoint };

  constructor(readonly work: Work) {
    this.deadline = performance.now() + budgetMsOf(work.stable);
  }

  /**
   * Runs a suite on a tree, after its build. `unbrokenMs` is how long the suite took with nothing
   * broken. Without it, this is that run, and is watched for code from the real tree.
   */
  async run(
    tree: string,
    suite: Suite,
    unbrokenMs?: number,
    stopsAt?: CheckSite["stopsAt"],
  ): Promise<Outcome | "unbuilt"> {
    const { stable, site } = this.work;
    const leftMs = this.deadline - performance.now();
    const real = stable.runs.filter(
      ({ id }) => "checks" in suite && suite.checks.some((each) => each.id === id),
    );
    if (leftMs <= (unbrokenMs ?? 0) || real.some(({ inPlace }) => inPlace))
      throw new Inconclusive();
    if (!(await this.prepare(tree, !buildsItself(real)))) return "unbuilt";
    const timeoutMs = Math.min(
      site.timeoutMs,
      unbrokenMs === undefined ? leftMs : HANG.factor * unbrokenMs + HANG.marginMs,
    );
    const runs: CheckRun[] = [];
    const place = {
      ...inCopy(site),
      timeoutMs,
      watchesLeaks: unbrokenMs === undefined,
      skipsLinters: true,
      stopsAt: (unbrokenMs ?? 0) > WORTH_STOPPING_MS ? stopsAt : undefined,
    };
    const started = performance.now();
    for (const check of "checks" in suite ? suite.checks : []) {
      if (stopsAt && runs.some(({ tests }) => tests.some(stopsAt))) break;
      runs.push(
        await runCheck(check, loggingAs(LOG, place), "only" in suite ? suite.only : undefined),
      );
    }
    const passed =
      "command" in suite
        ? await passesInCopy(suite, `command.${LOG}`, { ...site, timeoutMs })
        : runs.every(({ outcome }) => outcome === "pass");
    const wasCutShort =
      unbrokenMs === undefined && runs.some(({ outcome }) => outcome === "timeout");
    if (wasCutShort || runs.some(({ leaked }) => leaked)) throw new Inconclusive();
    const shortOfCoverage = runs
      .filter(({ outcome, testsRun }) => outcome === "fail" && testsRun !== null)
      .filter(({ log }) => COVERAGE_MISSED.test(readText(join(site.root, log)) ?? ""))
      .map(({ id }) => id);
    return { passed, runs, shortOfCoverage, ms: performance.now() - started };
  }

  /**
   * Has the copy hold `tree` with nothing that an earlier run left, which could fail a test again
   * for the next mutant. False if it does not build.
   */
  private async prepare(tree: string, needsBuild: boolean): Promise<boolean> {
    const { stable, site } = this.work;
    if (this.shown?.tree !== tree || !this.shown.start?.restore()) {
      await site.copy.show(tree, stable.onDisk, site.signal);
      this.shown = { tree };
    }
    if (needsBuild && this.shown.builds === undefined) {
      this.shown = { tree, builds: await this.build() };
      site.copy.takeRewrites();
    }
    this.shown.start ??= site.copy.save();
    return !needsBuild || this.shown.builds === true;
  }

  /** Whether every build passes that does on the true tree. */
  private async build(): Promise<boolean> {
    const { stable, site } = this.work;
    const passes = ({ id }: Check) =>
      stable.runs.some((run) => run.id === id && run.outcome === "pass" && !run.inPlace);
    for (const check of stable.selection.checks.filter(({ kind }) => kind === "build")) {
      const { outcome } = await runCheck(
        check,
        loggingAs(LOG, { ...inCopy(site), skipsLinters: true }),
      );
      if (outcome !== "pass" && passes(check)) return false;
    }
    return true;
  }
}

function buildsItself(real: CheckRun[]): boolean {
  const compiles = ({ tests }: CheckRun) =>
    tests.length > 0 && tests.every(({ runner }) => probeOf(runner)?.compiles);
  return real.length > 0 && real.every(compiles);
}
