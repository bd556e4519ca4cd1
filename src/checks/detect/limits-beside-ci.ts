import { posix } from "node:path";
import { trimmedLines } from "../../lib/text.ts";
import { leavesOf } from "../../source/configuration/data.ts";
import { type Check, scriptsOf } from "../check.ts";
import { lowersLimit } from "../ci/limits.ts";
import type { CiStep } from "../ci/steps.ts";

const HOLDS_TASKS =
  /^(?:package\.json|(?:GNU)?makefile|\.?justfile|Taskfile\.ya?ml)$|\.(?:sh|mk)$/i;
const OF_A_CHECK = /(?<![a-z])(?:cov|c8|nyc|fail.under)|warnings/i;
const CODECOV = /^\.?codecov\.ya?ml$/;

/**
 * Whether a limit fell in a file that CI relies on: its tasks, or a coverage service's settings.
 * The scripts of the `checks` are left out, since a change to those is reported already.
 */
export function lowersLimitBesideCi(
  { path, before, after }: { path: string; before?: string; after?: string },
  checks: Check[],
): boolean {
  const name = posix.basename(path);
  if (before === undefined || after === undefined) return false;
  if (CODECOV.test(name)) return asksLessOfCoverage(name, before, after);
  if (!HOLDS_TASKS.test(name) || checks.some(({ definition }) => path in definition)) return false;
  const judged = checks.flatMap(scriptsOf);
  const [old = [], now = []] = [before, after].map((text) =>
    linesOf(name, text).filter((line) => OF_A_CHECK.test(line)),
  );
  const isJudged = (line: string) => judged.some((script) => script.includes(line));
  const gone = old.filter((line) => !now.includes(line) && !isJudged(line));
  return lowersLimit(gone.map(asStep), now.filter((line) => !old.includes(line)).map(asStep), true);
}

function linesOf(name: string, text: string): string[] {
  if (name !== "package.json") return trimmedLines(text);
  const settings = [...(leavesOf(name, text) ?? [])];
  return settings.flatMap(([key, value]) => (key.startsWith("scripts/") ? String(value) : []));
}

function asStep(script: string): CiStep {
  return { script, dir: ".", settings: [], enforced: true, hasServices: false };
}

/** Codecov's `threshold` is how far coverage may fall. */
function asksLessOfCoverage(name: string, before: string, after: string): boolean {
  const [old, now] = [before, after].map((text) => leavesOf(name, text));
  const percent = (value: unknown) => Number.parseFloat(String(value));
  return [...(now ?? [])].some(([key, value]) => {
    const was = old?.get(key);
    if (key.endsWith("/target")) return percent(value) < percent(was);
    if (key.endsWith("/threshold")) return percent(value) > percent(was);
    return key.endsWith("/informational") && value === true && was !== true;
  });
}
