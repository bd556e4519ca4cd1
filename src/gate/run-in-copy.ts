import type { Check } from "../checks/check.ts";
import { isGoal } from "../checks/check.ts";
import type { CheckRun } from "../checks/result.ts";
import type { TestRecord } from "../checks/results/test-record.ts";
import { type CheckSite, loggingAs, runCheck } from "../checks/run-checks.ts";
import { runCommand } from "../checks/run-command.ts";
import type { ReadWatch } from "../copy/read-watch.ts";
import type { Change } from "../git/trees.ts";
import type { Site } from "./terms.ts";

export interface Trial {
  /** Names the logs. */
  name: string;
  tree: string;
  /** The tree that is on disk. What is on disk beside it, such as dependencies, is copied too. */
  current: string;
  checks: Check[];
  only?: TestRecord[];
  /** The copy holds a build that is this tree's too. */
  built?: boolean;
}

/** An edit that a check made to one of the tree's files. */
export interface Rewrite extends Change {
  by: Check;
}

/** The copy as it now stands, for running checks in. */
export function inCopy(site: Site): CheckSite {
  return { ...site, root: site.copy.root, standIn: site.copy.standIn() };
}

/** Runs a command other than a check in the copy. Its edits are not attributed to any check. */
export async function runInCopy(
  command: string,
  name: string,
  site: Site,
): Promise<CheckRun["outcome"]> {
  const { env, relocate } = site.copy.standIn();
  const outcome = await runCommand({
    ...site,
    command: relocate(command),
    cwd: site.copy.root,
    env,
    log: site.logFile(name),
  });
  site.copy.takeRewrites();
  return outcome;
}

/** Runs checks on the tree that the copy shows, and notes what each does to it. */
export async function runNotingRewrites(
  checks: Check[],
  site: Site,
  { watch, before }: { watch?: ReadWatch; before?(check: Check): void } = {},
): Promise<{ runs: CheckRun[]; rewrites: Rewrite[] }> {
  const runs: CheckRun[] = [];
  const rewrites: Rewrite[] = [];
  for (const check of checks) {
    if (isGoal(check)) site.copy.trackNewFiles();
    before?.(check);
    runs.push(await runCheck(check, { ...inCopy(site), watch }));
    rewrites.push(...site.copy.takeRewrites().map((change) => ({ ...change, by: check })));
  }
  return { runs, rewrites };
}

/**
 * Runs checks on another tree than the project's. Returns nothing if they loaded code from the
 * project.
 */
export async function runInScratch(
  { name, tree, current, checks, only, built }: Trial,
  site: Site,
): Promise<CheckRun[] | undefined> {
  if (built) site.copy.switchTo(tree);
  else await site.copy.show(tree, current, site.signal);
  const runs: CheckRun[] = [];
  for (const check of checks) {
    // Watching slows Node down, and only tests run the project's code.
    const watchesLeaks = ["test", "custom"].includes(check.kind);
    runs.push(await runCheck(check, loggingAs(name, { ...inCopy(site), watchesLeaks }), only));
  }
  return runs.some(({ leaked }) => leaked) ? undefined : runs;
}

/** The blob that each rewritten file was left with. */
export function blobsOf(rewrites: Change[]): Record<string, string> {
  return Object.fromEntries(rewrites.map(({ path, blob }) => [path, blob]));
}
