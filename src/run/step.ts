import { digestOf } from "../digest.ts";
import { type Finding, finding } from "../evidence/finding.ts";
import { clip, headline } from "../text.ts";
import { end, limitReached, tick } from "./lifecycle.ts";
import { FRESH_RECOVERY, type Remedy, recover } from "./recovery.ts";
import { isReviewSpent } from "./review.ts";
import type { Signals } from "./signals.ts";
import { activeTask, type Baseline, type GateRecord, isLastTask, type Run, type Task } from "./state.ts";
import { applyWaivers, judge } from "./verdict.ts";

const PHASES = { min: 2, max: 5 };
/** The host overrides the ninth continuation in a row with no tool call between, and reports success. */
const TOOLLESS_CAP = 8;

/** What the engine found when it checked a claim. */
export interface GateReport extends GateRecord {
  findings: Finding[];
  baseline: Baseline;
  byproducts: Run["byproducts"];
  changes: Run["changes"];
  evidence?: Run["evidence"];
}

/** All that the engine knows when the model stops. */
export interface Observation {
  now: number;
  signals: Signals;
  tree: string;
  /** Whether the content moved since the last stop, by-products of checks aside. */
  changed: boolean;
  usedTool: boolean;
  /** Present exactly when `gateFor` asks for one. */
  gate?: GateReport;
}

/** Why the model is asked to go on. */
export interface Continuation {
  after: "no-claim" | "waiting" | "refusal" | "plan" | "bad-plan" | "phase" | "audit" | "review";
  remedy?: Remedy;
}

/** Without a continuation, the run has ended. */
export interface Step {
  run: Run;
  continuation?: Continuation;
}

/** Why the checks must run at this stop, if they must. An audit reports, and closes nothing. */
export function gateFor(run: Run, signals: Signals, changed: boolean): "claim" | "audit" | undefined {
  if (signals.blocked !== undefined || !activeTask(run)) return undefined;
  if (signals.claim) return "claim";
  return run.auditWanted || (signals.hedged && changed) ? "audit" : undefined;
}

/** The transition of a live run at a stop. */
export function step(before: Run, seen: Observation): Step {
  const run = {
    ...tick(before, seen.now),
    tree: seen.tree,
    toolless: seen.usedTool ? 0 : before.toolless,
    postponed: undefined,
  };
  if (seen.signals.blocked !== undefined) return { run: end(run, seen.now, "question", seen.signals.blocked) };
  if (before.postponed && !seen.gate && !seen.signals.claim && !seen.signals.plan) {
    return { run: { ...run, toolless: run.toolless + 1 }, continuation: { after: "waiting" } };
  }
  if (run.tasks.length === 0) return takePlan(run, seen);
  if (!seen.gate) return tryAgain(run, seen, "no-claim");
  if (seen.signals.claim) return takeClaim(run, seen, seen.gate);
  return tryAgain(withReport(run, seen.gate, undefined), seen, "audit");
}

function takePlan(run: Run, seen: Observation): Step {
  const { plan, claim } = seen.signals;
  if (plan && plan.length >= PHASES.min && plan.length <= PHASES.max) {
    const tasks = plan.map(
      (title, index): Task => ({ id: `${index + 1}`, title: headline(title, 300), status: "open" }),
    );
    return proceed({ ...run, tasks: activateNext(tasks), findings: [], recovery: FRESH_RECOVERY }, seen, {
      after: "plan",
    });
  }
  if (claim && !plan) return tryAgain({ ...run, findings: [finding("open-task", "plan")] }, seen, "refusal");
  return tryAgain(run, seen, plan ? "bad-plan" : "no-claim");
}

export function withReport(run: Run, report: GateReport, waiver: string | undefined): Run {
  const { findings: found, baseline, byproducts, changes, evidence = run.evidence, ...gate } = report;
  const findings = applyWaivers(found, run.findings, waiver);
  return { ...run, gate, baseline, byproducts, changes, evidence, findings, tree: gate.tree, auditWanted: undefined };
}

function takeClaim(before: Run, seen: Observation, gate: GateReport): Step {
  const run = withReport(before, gate, seen.signals.waive);
  const changedPaths = run.changes.map((change) => change.path);
  const verdict = judge(run.findings, before.findings, changedPaths, isReviewSpent(run));
  if (verdict === "refused") {
    const awaitsReview = ({ findings }: Run) =>
      findings.length > 0 && findings.every(({ kind, waiver }) => waiver || kind === "unreviewed");
    return awaitsReview(run) && !awaitsReview(before)
      ? proceed(run, seen, { after: "review" })
      : tryAgain(run, seen, "refusal");
  }

  const tasks = closeActive(run.tasks, { status: "done", summary: clip(seen.signals.prose, 1000), tree: gate.tree });
  if (isLastTask(run)) return { run: end({ ...run, tasks }, seen.now, verdict) };
  return proceed({ ...run, tasks: activateNext(tasks), recovery: FRESH_RECOVERY }, seen, { after: "phase" });
}

function tryAgain(before: Run, seen: Observation, after: Continuation["after"]): Step {
  const open = before.findings.filter((found) => found.waiver === undefined);
  const error = digestOf(open.map((found) => found.fingerprint).sort());
  const { recovery, remedy } = recover(before.recovery, {
    iteration: before.iteration,
    said: clip(seen.signals.prose, 600),
    changed: seen.changed,
    atALoss: seen.signals.atALoss,
    refusal: after === "refusal" ? { error, failed: open.map((found) => found.subject) } : undefined,
  });
  const run = { ...before, recovery };
  if (remedy !== "spent") return proceed(run, seen, { after, remedy });
  return { run: end({ ...run, tasks: closeActive(run.tasks, { status: "failed" }) }, seen.now, "recovery-spent") };
}

function proceed(run: Run, seen: Observation, continuation: Continuation): Step {
  const cause = limitReached(run) ?? (run.toolless >= TOOLLESS_CAP ? "no-tools" : undefined);
  if (cause) return { run: end(run, seen.now, cause) };
  return { run: { ...run, iteration: run.iteration + 1, toolless: run.toolless + 1 }, continuation };
}

function closeActive(tasks: Task[], outcome: Partial<Task>): Task[] {
  return tasks.map((task) => (task.status === "active" ? { ...task, ...outcome } : task));
}

function activateNext(tasks: Task[]): Task[] {
  const next = tasks.find((task) => task.status === "open");
  return tasks.map((task) => (task === next ? { ...task, status: "active" } : task));
}
