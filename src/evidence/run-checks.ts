import { appendFileSync } from "node:fs";
import { relative } from "node:path";
import { render } from "../report/render.ts";
import type { Check } from "./check.ts";
import { digestLog } from "./output/digest.ts";
import type { CheckResult } from "./result.ts";
import { runCommand } from "./run-command.ts";

export interface Bench {
  root: string;
  /** The path of a log, in a folder that exists. */
  logFile(name: string): string;
  timeoutMs: number;
  signal: AbortSignal;
}

/** Runs every check, in order, whatever the earlier ones did. */
export async function runChecks(checks: Check[], bench: Bench): Promise<CheckResult[]> {
  const results: CheckResult[] = [];
  for (const check of checks) results.push(await runCheck(check, bench));
  return results;
}

async function runCheck(
  { id, kind, command }: Check,
  { root, logFile, timeoutMs, signal }: Bench,
): Promise<CheckResult> {
  const log = logFile(id);
  const started = performance.now();
  const outcome = await runCommand({ command, cwd: root, log, timeoutMs, signal });
  const ms = Math.round(performance.now() - started);
  // A check that cleans the project takes its own log with it.
  appendFileSync(logFile(id), "");
  const digest = await digestLog(log, root);
  // Where a check was cut short varies from run to run, so its output is no part of its signature.
  const cutShort = outcome !== "pass" &&
    outcome !== "fail" && {
      excerpt: `${render("parts/cut-short", { outcome, ms: timeoutMs })}\n${digest.excerpt}`.trimEnd(),
      signature: outcome,
    };
  return { id, kind, command, outcome, ms, log: relative(root, log), ...digest, ...cutShort };
}
