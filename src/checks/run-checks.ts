import { appendFileSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { outputCleaner } from "../lib/secrets/clean.ts";
import { secretsInEnvironmentFiles } from "../lib/secrets/env-files.ts";
import { render } from "../lib/templates/render.ts";
import { type Check, scriptsOf } from "./check.ts";
import { placeOf } from "./commands/working-folder.ts";
import { readDiagnostics } from "./output/diagnostics.ts";
import { digestLog } from "./output/digest.ts";
import type { CheckResult, CheckRun } from "./result.ts";
import { attachProbes } from "./results/collect.ts";
import type { Reading } from "./results/reading.ts";
import type { TestRecord, TestReport } from "./results/test-record.ts";
import { runCommand } from "./run-command.ts";

/** A log that is larger keeps the copy's paths. */
const MAX_RELOCATED_LOG_BYTES = 2 ** 24;

/** Where checks run, and under what limits. */
export interface CheckSite {
  root: string;
  /** Present when `root` is in a scratch copy. */
  standIn?: StandIn;
  /** The copy holds another tree, so loading code from the project makes the result invalid. */
  watchesLeaks?: boolean;
  /** Only tests matter, so a linter that the command starts beside them passes at once. */
  skipsLinters?: boolean;
  /** Ends the check at the first such test, where the runner reports as it goes. */
  stopsAt?(test: TestRecord): boolean;
  /** Sees the command alone, and not what Pawl reads before and after it. */
  watch?: { during<T>(work: () => Promise<T>): Promise<T> };
  /** How the baseline's results were read, if there is a baseline yet. */
  reading?: Reading;
  /** The path of a log, in a folder that exists. */
  logFile(name: string): string;
  timeoutMs: number;
  signal: AbortSignal;
}

/** How a scratch copy takes the place of the project at `original`. */
export interface StandIn {
  original: string;
  env: Record<string, string | undefined>;
  /** Makes a command name the copy wherever it names the project. */
  relocate(command: string): string;
  /** What a path in the copy has in front of the path that it stands for. */
  prefix: string;
}

/** Runs every check in order, also after a failure. `only` narrows them to some tests. */
export async function runChecks(
  checks: Check[],
  site: CheckSite,
  only?: TestRecord[],
): Promise<CheckRun[]> {
  const runs: CheckRun[] = [];
  for (const check of checks) runs.push(await runCheck(check, site, only));
  return runs;
}

/** The same site, with logs of its own. */
export function loggingAs(name: string, site: CheckSite): CheckSite {
  return { ...site, logFile: (id) => site.logFile(`${id}.${name}`) };
}

export async function runCheck(
  check: Check,
  site: CheckSite,
  only?: TestRecord[],
): Promise<CheckRun> {
  const { id, kind, command, without = [] } = check;
  const { root, standIn, timeoutMs, signal, skipsLinters, stopsAt } = site;
  const log = site.logFile(id);
  const original = site.watchesLeaks ? standIn?.original : undefined;
  const probes = without.includes("probes")
    ? undefined
    : attachProbes({
        root,
        original,
        only,
        skipsLinters,
        reading: site.reading,
        scripts: scriptsOf(check).join("\n"),
        inherited: { ...process.env, ...standIn?.env },
      });
  const env = {
    ...standIn?.env,
    ...probes?.env,
    ...(without.includes("ci") && { CI: process.env.CI }),
  };
  try {
    const started = performance.now();
    const run = () =>
      runCommand({
        command: standIn?.relocate(command) ?? command,
        cwd: root,
        log,
        timeoutMs,
        signal,
        env,
        hasFailed: probes && stopsAt && (() => probes.testsSoFar().some(stopsAt)),
      });
    const exit = await (site.watch?.during(run) ?? run());
    const ms = Math.round(performance.now() - started);
    // A check that cleans the project takes its own log with it.
    appendFileSync(site.logFile(id), "");
    const runsTests = kind === "test" || kind === "custom";
    const report = await probes?.collect(log, runsTests ? { passed: exit === "pass" } : undefined);
    const folders = new Set([root, join(root, placeOf(command).dir)]);
    const clean = outputCleaner(command, [...folders].flatMap(secretsInEnvironmentFiles));
    const { failedTests, ...digest } = await digestLog(log, root);
    digest.excerpt = clean(digest.excerpt);
    for (const test of report?.tests ?? []) test.message &&= clean(test.message);
    const outcome = outcomeOf(exit, report);
    const named = exit === "pass" ? [] : failedTests;
    const tests =
      report?.tests ??
      named.map((name): TestRecord => ({ id: `${id}:${name}`, runner: "", name, status: "fail" }));
    const testsFailed = tests.filter(({ status }) => status === "fail").length;
    const diagnostics =
      outcome === "fail" && testsFailed === 0
        ? await readDiagnostics(log, root, placeOf(command).dir)
        : [];
    if (standIn) restoreProjectPaths(log, standIn);
    return {
      id,
      kind,
      command,
      outcome,
      ms,
      log: relative(standIn?.original ?? root, log),
      ...digest,
      ...cutShortReason(outcome, digest.excerpt, timeoutMs),
      reported: report !== undefined,
      testsRun: report
        ? tests.filter((test) => test.status !== "skip" && !test.loadFailure).length
        : digest.testsRun,
      testsFailed,
      tests,
      diagnostics,
      exitedInFailure: exit === "fail",
      printedFailures: named,
      leaked: report?.leaked ?? false,
    };
  } finally {
    probes?.dispose();
  }
}

/** The model reads the log, and must not be led to edit the copy. Latin-1 keeps all bytes. */
function restoreProjectPaths(log: string, { prefix }: StandIn): void {
  if (statSync(log).size > MAX_RELOCATED_LOG_BYTES) return;
  writeFileSync(log, readFileSync(log, "latin1").replaceAll(`${prefix}/`, "/"), "latin1");
}

/** A pass needs both the exit code and the report. */
function outcomeOf(
  exit: CheckResult["outcome"],
  report: TestReport | undefined,
): CheckResult["outcome"] {
  if (exit !== "pass" || !report) return exit;
  if (report.tests.some(({ status }) => status === "fail")) return "fail";
  return report.finished ? "pass" : "exited-early";
}

/** Says why a check was cut short. Its output varies, so that is no part of its signature. */
function cutShortReason(outcome: CheckResult["outcome"], excerpt: string, ms: number) {
  if (outcome === "pass" || outcome === "fail") return {};
  return {
    excerpt: `${render("parts/cut-short", { outcome, ms })}\n${excerpt}`.trimEnd(),
    signature: outcome,
  };
}
