import * as v from "valibot";
import { CheckSchema } from "../evidence/check.ts";
import { FindingSchema } from "../evidence/finding.ts";
import { CheckResultSchema } from "../evidence/result.ts";

export const DO_MODES = ["direct", "orchestrated"] as const;
export const STAGES = ["research", "requirements", "design", "tasks"] as const;
export type Stage = (typeof STAGES)[number];
export const LANGUAGES = ["en", "ro", "ru"] as const;
export type Language = (typeof LANGUAGES)[number];

/** Why a run can end, and the status that each cause gives. */
export const STATUS_BY_CAUSE = {
  proved: "complete",
  "ran-dry": "complete",
  "ran-dry-unproved": "needs-review",
  waived: "needs-review",
  "nothing-to-check": "needs-review",
  unproved: "needs-review",
  "awaiting-review": "waiting",
  question: "blocked",
  "tasks-failed": "stuck",
  "recovery-spent": "stuck",
  "no-tools": "stuck",
  "max-iterations": "exhausted",
  "max-time": "exhausted",
  "max-tokens": "exhausted",
  "max-cost": "exhausted",
  permissions: "blocked",
  handover: "stopped",
  user: "stopped",
  "kill-switch": "stopped",
  interrupt: "stopped",
  "api-error": "stopped",
  "session-end": "stopped",
  "pawl-error": "stopped",
  "commit-refused": "stopped",
  cancel: "cancelled",
  "rolled-back": "cancelled",
} as const;
export type Cause = keyof typeof STATUS_BY_CAUSE;
export type Status = "running" | "draining" | (typeof STATUS_BY_CAUSE)[Cause];

export const EXIT_CODES: Record<Status, number> = {
  complete: 0,
  "needs-review": 2,
  running: 3,
  draining: 3,
  waiting: 3,
  stopped: 3,
  blocked: 3,
  cancelled: 3,
  stuck: 4,
  exhausted: 4,
};

const count = v.pipe(v.number(), v.integer(), v.minValue(0));

const RecoverySchema = v.object({
  /** The last refusal's error, and how many refusals in a row have had it. */
  error: v.string(),
  repeats: count,
  /** Iterations in a row with no change of content. */
  idle: count,
  /** The fewest findings that any refusal of this task has had. */
  best: v.nullable(count),
  /** The rung of the ladder; progress sets it back to 0. */
  rung: count,
  /** Recovery cycles spent on this task; progress does not give them back. */
  cycles: count,
  /** The latest failed attempts, for the stuck report. */
  attempts: v.array(v.object({ iteration: count, rung: count, said: v.string(), failed: v.array(v.string()) })),
});
export type Recovery = v.InferOutput<typeof RecoverySchema>;

const TaskSchema = v.object({
  id: v.string(),
  title: v.string(),
  status: v.picklist(["open", "active", "done", "failed"]),
  /** What the model said when its claim was accepted. */
  summary: v.optional(v.string()),
  /** The tree on which it passed its gate. */
  tree: v.optional(v.string()),
  /** With `tree`, the two sides of its own patch. */
  base: v.optional(v.string()),
  /** Closed, but its patch has yet to be committed or set aside. */
  closing: v.optional(v.boolean()),
  commit: v.optional(v.string()),
  /** Where its work is kept, if it did not land. */
  ref: v.optional(v.string()),
  /** From a plan file: its id there, and its whole text. */
  planned: v.optional(v.object({ id: v.string(), body: v.string() })),
  /** The user chose it, and not the model. */
  focus: v.optional(v.boolean()),
  dependsOn: v.optional(v.array(v.string())),
  files: v.optional(v.array(v.string())),
  /** A command that its worker must be seen to run with success. */
  verify: v.optional(v.string()),
  /** The type of agent that the lead has handed it to. */
  handedTo: v.optional(v.string()),
  /** It is done on a branch, and ticked when that lands. */
  landsElsewhere: v.optional(v.boolean()),
  lostWorkers: v.optional(count),
  /** The lead does it itself. */
  byLead: v.optional(v.boolean()),
  /** Its worker needs a person, for the reason in `summary`. */
  blocked: v.optional(v.boolean()),
  /** Where tasks run side by side, each has its own. */
  recovery: v.optional(RecoverySchema),
  findings: v.optional(v.array(FindingSchema)),
});
export type Task = v.InferOutput<typeof TaskSchema>;

const LimitsSchema = v.object({
  maxIterations: count,
  maxTimeMs: count,
  checkTimeoutMs: count,
  maxTokens: v.optional(count),
  maxCostUsd: v.optional(v.number()),
});
export type Limits = v.InferOutput<typeof LimitsSchema>;

const TokensSchema = v.object({ input: count, output: count, cached: count });
export type Tokens = v.InferOutput<typeof TokensSchema>;

/** How far a transcript's tokens have been counted. A message spans several lines, so the last one is remembered. */
const MeterSchema = v.object({
  cursor: count,
  message: v.optional(v.object({ id: v.string(), tokens: TokensSchema })),
});
export type Meter = v.InferOutput<typeof MeterSchema>;

const OwnerSchema = v.object({
  session: v.string(),
  pid: v.nullable(v.number()),
  /** The `pawl run` process that started the session, and will start the next. */
  supervisor: v.optional(v.number()),
  transcript: v.string(),
  /** How many bytes of the transcript have been acted on. */
  cursor: count,
  /** By transcript: the session's own, and its agents'. */
  meters: v.record(v.string(), MeterSchema),
  /** The turn that set the run going, until the engine next hears from it. */
  firstTurn: v.optional(v.string()),
});
export type Owner = v.InferOutput<typeof OwnerSchema>;

const BaselineSchema = v.object({
  tree: v.string(),
  results: v.array(CheckResultSchema),
  /** What may still fail without being the run's doing, by failure key. An entry goes for good once it passes. */
  known: v.record(
    v.string(),
    v.object({
      check: v.string(),
      subject: v.string(),
      error: v.string(),
      standing: v.picklist(["target", "inherited", "accepted"]),
    }),
  ),
  /** The keys of every failure that has been a target. */
  targets: v.array(v.string()),
  /** The fingerprint under which the store keeps the ledger of tests. */
  ledger: v.string(),
});
export type Baseline = v.InferOutput<typeof BaselineSchema>;

const ChangeSchema = v.object({ path: v.string(), status: v.picklist(["added", "modified", "deleted"]) });

/** The first few of a long list. */
const ListingSchema = v.object({ total: count, first: v.array(v.string()) });
export type Listing = v.InferOutput<typeof ListingSchema>;

/** How the new tests fare on the baseline's code. */
const ProofSchema = v.union([
  v.literal("unavailable"),
  v.object({ failed: ListingSchema, unbuilt: ListingSchema, passed: ListingSchema }),
]);
export type Proof = v.InferOutput<typeof ProofSchema>;

const GateRecordSchema = v.object({
  tree: v.string(),
  results: v.array(CheckResultSchema),
  tests: v.object({
    fixed: ListingSchema,
    added: ListingSchema,
    removed: ListingSchema,
    renamed: ListingSchema,
    flaky: ListingSchema,
  }),
  /** Edited test files whose baseline versions still pass, with no assertion lost. */
  harmlessEdits: ListingSchema,
  suppressions: ListingSchema,
  proof: v.optional(ProofSchema),
});
export type GateRecord = v.InferOutput<typeof GateRecordSchema>;

const ImproveSchema = v.object({
  profile: v.picklist(["poc", "production"]),
  /** Rounds in a row that found nothing new. */
  emptyRounds: count,
  /** Files have changed since the last improvement landed. */
  dirty: v.boolean(),
  /** How things stood before the improvement in hand, for when it is set aside. */
  rest: v.optional(
    v.object({ baseline: BaselineSchema, gate: v.optional(GateRecordSchema), findings: v.array(FindingSchema) }),
  ),
});
export type Improve = v.InferOutput<typeof ImproveSchema>;

const WorkerSchema = v.object({
  agent: v.string(),
  /** Known once the host has said which prompt the agent got. */
  task: v.optional(v.string()),
  /** The top of its own worktree, the tree that its work is a change to, and each conflict with the tree that showed it. */
  worktree: v.optional(
    v.object({
      top: v.string(),
      base: v.string(),
      conflicts: v.array(v.object({ path: v.string(), tree: v.string(), ours: v.string() })),
    }),
  ),
  /** Its tree when it last stopped. */
  lastTree: v.optional(v.string()),
  /** It may do no more: its task is closed, its run has ended, or it has no worktree in a swarm. */
  dismissed: v.optional(v.boolean()),
});
export type Worker = v.InferOutput<typeof WorkerSchema>;

/** Present when tasks go to agents. */
const CrewSchema = v.object({
  swarm: v.boolean(),
  teammates: v.optional(count),
  agentType: v.string(),
  /** `commands.setup`, as the user was shown it. */
  setup: v.optional(v.string()),
  /** The user gave no limit of iterations, so it follows the number of tasks. */
  scalesLimit: v.boolean(),
  workers: v.array(WorkerSchema),
});
export type Crew = v.InferOutput<typeof CrewSchema>;

const SpecSchema = v.object({
  folder: v.string(),
  /** The document being written, or awaiting the user. Absent during execution. */
  stage: v.optional(v.picklist(STAGES)),
  /** Where to wait for the user: after each document, after the last, or never. */
  pause: v.picklist(["each", "last", "never"]),
});

export const RunSchema = v.object({
  id: v.pipe(v.string(), v.regex(/^[\w-]+$/)),
  mode: v.picklist([...DO_MODES, "improve", "spec"]),
  task: v.string(),
  complexity: v.object({ score: count, reasons: v.array(v.string()) }),
  stack: v.array(v.string()),
  language: v.picklist(LANGUAGES),
  /** The plan file that tasks come from, relative to the project. */
  planFile: v.optional(v.string()),
  improve: v.optional(ImproveSchema),
  crew: v.optional(CrewSchema),
  spec: v.optional(SpecSchema),
  /** What a rollback returns to: the working tree and HEAD from before execution. */
  restore: v.object({ tree: v.string(), head: v.nullable(v.string()) }),
  /** The files that the model's tools have changed for the task in hand, each as it was just before. */
  touched: v.record(v.string(), v.object({ mode: v.string(), blob: v.string() })),
  /** The iteration at which the user asked for work in flight to land, and the run then to stop. */
  drainingSince: v.optional(count),
  limits: LimitsSchema,
  options: v.object({
    checks: v.array(v.string()),
    knownFailing: v.boolean(),
    baseline: v.boolean(),
    review: v.boolean(),
    commit: v.boolean(),
  }),
  /** Absent while the run is live. */
  ending: v.optional(v.object({ cause: v.picklist(Object.keys(STATUS_BY_CAUSE) as Cause[]), detail: v.string() })),

  owner: OwnerSchema,
  /** What an ended run still wants of its owner: to tell it of the ending, or to go on at its next message. */
  awaits: v.optional(v.picklist(["notice", "message"])),
  /** Commands taken from the host's queue, which the host will deliver once more. */
  applied: v.array(v.string()),
  /** What the user said in mid-run. */
  steering: v.array(v.string()),

  startedAt: v.number(),
  updatedAt: v.number(),
  activeMs: v.number(),
  clockRunning: v.boolean(),
  iteration: count,
  /** Continuations since the model last used a tool. */
  toolless: count,
  /** The model signalled while background agents ran, and is asked again, at no cost, once they have ended. */
  postponed: v.optional(v.boolean()),

  /** Empty while an orchestrated run has no plan. */
  tasks: v.array(TaskSchema),
  recovery: RecoverySchema,

  /** Outside a git repository, snapshots go to a private one. */
  snapshots: v.picklist(["project", "private"]),
  branch: v.nullable(v.string()),
  /** Where the run began, in a mode whose baseline moves up with each task. */
  origin: v.optional(v.string()),
  /** The tree as Pawl last saw it. */
  tree: v.string(),
  /** The tree when the run last ended, if Pawl was there to see it. */
  treeAtEnding: v.optional(v.string()),
  /** From the baseline to the latest gate or ending, by-products aside. */
  changes: v.array(ChangeSchema),
  /** What checks wrote, by path: the blob that they left, or `any` for a file of their own. */
  byproducts: v.record(v.string(), v.string()),

  /** The checks that the user was shown. */
  checks: v.array(CheckSchema),
  /** Fingerprints of other checks that the model has run through its own Bash tool. */
  witnessed: v.array(v.string()),
  /** The model's latest Bash calls, each with the tree that it left and the numbers that it printed. */
  ran: v.array(
    v.object({
      agent: v.optional(v.string()),
      command: v.string(),
      succeeded: v.boolean(),
      tree: v.string(),
      numbers: v.array(v.string()),
    }),
  ),
  /** The model's `[VERIFIED: …]` statements that stand. */
  evidence: v.array(v.object({ text: v.string(), verified: v.boolean() })),
  /** What the reviewer agent has said, round by round. A round that is under way has no `objections` yet. */
  reviews: v.array(v.object({ agent: v.string(), tree: v.string(), objections: v.optional(v.array(v.string())) })),
  /** The user has asked for the checks to run at the next stop. */
  auditWanted: v.optional(v.boolean()),
  /** The state was edited by something other than Pawl. */
  tampered: v.optional(v.boolean()),
  tokens: TokensSchema,
  /** Known under `pawl run` only. A killed host reports no cost, so its tokens are priced at the rate of the others. */
  costUsd: v.number(),
  priced: v.object({ usd: v.number(), tokens: count }),
  /** Wake-ups in a row after a rate limit. */
  wakes: v.optional(count),
  /** Absent until the first run of the checks has finished. */
  baseline: v.optional(BaselineSchema),
  gate: v.optional(GateRecordSchema),
  /** From the latest gate. The model has been shown each of them. */
  findings: v.array(FindingSchema),
});
export type Run = v.InferOutput<typeof RunSchema>;

export function statusOf(run: Run): Status {
  if (run.ending) return STATUS_BY_CAUSE[run.ending.cause];
  return run.drainingSince === undefined ? "running" : "draining";
}

export function isLive(run: Run): boolean {
  return run.ending === undefined;
}

export function isResumable(run: Run): boolean {
  return !["complete", "cancelled"].includes(statusOf(run));
}

export function activeTask(run: Run): Task | undefined {
  return run.tasks.find((task) => task.status === "active");
}

/** Whether a claim now would end the run. */
export function isLastTask(run: Run): boolean {
  return run.tasks.every((task) => task.status !== "open");
}

/** Whether a first request to stop lets the work in flight land. */
export function drains(run: Run): boolean {
  return (
    statusOf(run) === "running" && run.tasks.some((task) => task.status === "active" && (run.improve || task.handedTo))
  );
}

/** Whether tasks that become commits are worked on in the user's own checkout, where their edits must be told from the user's. */
export function worksInPlace(run: Run): boolean {
  if (run.improve) return true;
  return (
    run.crew !== undefined && run.tasks.some((task) => task.status === "active" && (task.byLead || !run.crew?.swarm))
  );
}

export function withTask(run: Run, id: string, change: Partial<Task>): Run {
  return { ...run, tasks: run.tasks.map((task) => (task.id === id ? { ...task, ...change } : task)) };
}

/** Whether the run was cut off, and not ended by anyone's choice or by its own outcome. */
export function isCutOff({ ending }: Run): boolean {
  return ending !== undefined && ["handover", "api-error", "session-end"].includes(ending.cause);
}

export function totalTokens({ tokens }: Pick<Run, "tokens">): number {
  return tokens.input + tokens.output + tokens.cached;
}
