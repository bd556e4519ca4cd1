import { finding } from "../evidence/finding.ts";
import { clip, headline } from "../text.ts";
import { end } from "./lifecycle.ts";
import { FRESH_RECOVERY } from "./recovery.ts";
import { beginExecution } from "./schedule.ts";
import { isLastTask, type Run, type Task } from "./state.ts";
import {
  type Continuation,
  closeActive,
  countAttempt,
  type GateReport,
  judgeClaim,
  type Observation,
  proceed,
  type Step,
  withReport,
} from "./transitions.ts";

const PHASES = { min: 2, max: 5 };
const DEPENDS = /\((?:depends on|after):?([^)]*)\)/i;

/** A stop in a `/do` run: one task, or the phases that the model plans. */
export function stepPhases(run: Run, seen: Observation): Step {
  if (run.tasks.length === 0) return takePlan(run, seen);
  if (!seen.gate) return tryAgain(run, seen, "no-claim");
  if (seen.signals.claim) return takeClaim(run, seen, seen.gate);
  return tryAgain(withReport(run, seen.gate, undefined), seen, "audit");
}

function takePlan(run: Run, seen: Observation): Step {
  const { plan, claim } = seen.signals;
  if (plan && plan.length >= PHASES.min && plan.length <= PHASES.max) {
    if (run.crew) return takeSwarmPlan(run, seen, plan);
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

/** A phase may depend only on earlier ones, so there can be no cycle. */
function takeSwarmPlan(run: Run, seen: Observation, plan: string[]): Step {
  const tasks = plan.map((item, index): Task => {
    const dependsOn = DEPENDS.exec(item)?.[1]?.match(/\d+/g) ?? [];
    return { id: `${index + 1}`, title: headline(item.replace(DEPENDS, ""), 300), status: "open", dependsOn };
  });
  if (tasks.some(({ id, dependsOn = [] }) => dependsOn.some((other) => !/^[1-9]$/.test(other) || other >= id)))
    return tryAgain(run, seen, "bad-plan");
  return proceed(beginExecution(run, tasks), seen, { after: "hand-out" });
}

function takeClaim(before: Run, seen: Observation, gate: GateReport): Step {
  const { run, verdict } = judgeClaim(before, seen, gate);
  if (verdict === "awaits-review") return proceed(run, seen, { after: "review" });
  if (verdict === "refused") return tryAgain(run, seen, "refusal");
  const tasks = closeActive(run.tasks, { status: "done", summary: clip(seen.signals.prose, 1000), tree: gate.tree });
  if (isLastTask(run)) return { run: end({ ...run, tasks }, seen.now, verdict) };
  return proceed({ ...run, tasks: activateNext(tasks), recovery: FRESH_RECOVERY }, seen, { after: "phase" });
}

function tryAgain(before: Run, seen: Observation, after: Continuation["after"]): Step {
  const { run, remedy } = countAttempt(before, seen, after);
  if (remedy !== "spent") return proceed(run, seen, { after, remedy });
  return { run: end({ ...run, tasks: closeActive(run.tasks, { status: "failed" }) }, seen.now, "recovery-spent") };
}

function activateNext(tasks: Task[]): Task[] {
  const next = tasks.find((task) => task.status === "open");
  return tasks.map((task) => (task === next ? { ...task, status: "active" } : task));
}
