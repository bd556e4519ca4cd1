import type { TestRecord } from "../../checks/results/test-record.ts";
import { quoted } from "../../lib/text.ts";
import type { Edit } from "../edits.ts";
import type { Finding } from "../finding.ts";
import { hasOnlyPassed } from "../ledger.ts";
import type { Note } from "../note.ts";
import { runInCopy } from "../run-in-copy.ts";
import type { StableResults } from "../stable-results.ts";
import type { Site, Terms } from "../terms.ts";
import type { CitedCommand } from "./criterion.ts";
import type { Item } from "./facts.ts";

const LEAST_BUDGET_MS = 30_000;

/** A tree whose checks have run with no blocking finding, and what the work changed to make it. */
export interface Work {
  terms: Terms;
  stable: StableResults;
  site: Site;
  /** The files that differ from the tree that the work began on, without what the checks wrote. */
  edits: Edit[];
  /** It is one task's work, and began on a later tree than the baseline's. */
  isPart?: boolean;
  /** The passing tests that the baseline did not have, under any name. */
  added: TestRecord[];
  /** The user's goals that it has reached, or gained on. */
  goals?: Item[];
}

/** One task's share. Tests that earlier tasks wrote, and that always passed, are old. */
export function taskOf(whole: Work, edits: Edit[]): Work {
  const pathsOf = (some: Edit[]) => new Set(some.map(({ path }) => path));
  const ofEarlierTasks = pathsOf(whole.edits).difference(pathsOf(edits));
  const isEarlier = ({ id, file = "" }: TestRecord) =>
    ofEarlierTasks.has(file) && hasOnlyPassed(whole.terms.ledger.tests[id]);
  return { ...whole, edits, added: whole.added.filter((test) => !isEarlier(test)), isPart: true };
}

/** What has been shown to fail without the work, and to pass with it. */
export interface Evidence {
  tests: TestRecord[];
  commands: CitedCommand[];
}

export type { CitedCommand };

export interface Remarks {
  findings: Finding[];
  notes: Note[];
}

/** How long an experiment with many runs may take: twice as long as the checks did, or more. */
export function budgetMsOf({ runs }: StableResults): number {
  return Math.max(LEAST_BUDGET_MS, 2 * runs.reduce((total, { ms }) => total + ms, 0));
}

/** Runs a cited command on the tree that the copy shows. Any part of a pipeline can fail it. */
export async function passesInCopy(
  { command, folder }: CitedCommand,
  log: string,
  site: Site,
): Promise<boolean> {
  const script = `set -o pipefail; cd ${quoted(`./${folder}`)} || exit\n${command}`;
  return (await runInCopy(script, log, site)) === "pass";
}
