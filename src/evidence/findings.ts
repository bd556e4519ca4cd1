import type { Baseline } from "../run/state.ts";
import type { Check } from "./check.ts";
import { type Failure, failuresOf, isKeyOf } from "./failures.ts";
import { type Finding, finding } from "./finding.ts";
import type { CheckResult } from "./result.ts";

export interface Evidence {
  /** A gate before the last answers only for what its task broke. */
  last: boolean;
  /** The checks that the user was shown. */
  frozen: Check[];
  known: Baseline["known"];
  /** The checks that ran tests at the baseline. */
  hadTests: string[];
  results: CheckResult[];
  /** From choosing the checks. */
  lineup: Finding[];
  /** Tracked files that moved on both runs of the checks. */
  unsettled: string[];
  changed: boolean;
}

export function deriveFindings(evidence: Evidence): Finding[] {
  const failing = evidence.results.flatMap(failuresOf).flatMap((failure) => judgeFailure(failure, evidence));
  const broken = evidence.lineup.some(({ kind }) => kind !== "unwitnessed");
  if (!evidence.last) return [...failing, ...(broken ? evidence.lineup : [])];
  const findings = [
    ...failing,
    ...unrunTargets(evidence),
    ...evidence.lineup,
    ...evidence.unsettled.map((path) => finding("unsettled", path)),
  ];
  if (findings.length === 0 && !hasProof(evidence)) findings.push(finding("no-check", "checks"));
  if (!evidence.changed) findings.push(finding("no-change", "working tree"));
  return findings;
}

/** The ratchet: what has passed once may not fail again. */
export function stillKnown(known: Baseline["known"], results: CheckResult[], frozen: Check[]): Baseline["known"] {
  const passed = results.filter((result) => result.outcome === "pass" && ranAsShown(result, frozen));
  return Object.fromEntries(Object.entries(known).filter(([key]) => !passed.some((result) => isKeyOf(result, key))));
}

function judgeFailure({ key, subject, result }: Failure, { known, last }: Evidence): Finding[] {
  // A check that could not name its failures at the start, because it did not load, is answerable for them as a whole.
  const whole = known[`${result.id}:`];
  const standing = known[key] ?? (whole === "accepted" ? "inherited" : whole) ?? "regression";
  if (standing === "accepted" || (!last && standing !== "regression")) return [];
  return [{ ...finding(standing, subject, result.excerpt, result.signature), log: result.log }];
}

function unrunTargets({ frozen, known, results }: Evidence): Finding[] {
  const hasTarget = (check: Check) => Object.keys(known).some((key) => isKeyOf(check, key) && known[key] === "target");
  return frozen
    .filter((check) => hasTarget(check) && results.every(({ id }) => id !== check.id))
    .map((check) => finding("target", check.command));
}

/** A check that the user was shown proves by passing; any other, only by being seen to run tests. */
function hasProof({ results, frozen, hadTests }: Evidence): boolean {
  if (results.some(({ testsRun }) => testsRun)) return true;
  if (results.some(({ id, testsRun }) => testsRun === 0 || hadTests.includes(id))) return false;
  return results.some((result) => result.outcome === "pass" && ranAsShown(result, frozen));
}

function ranAsShown(result: CheckResult, frozen: Check[]): boolean {
  return frozen.some(({ id, command }) => id === result.id && command === result.command);
}
