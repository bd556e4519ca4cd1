import * as v from "valibot";
import { UserError } from "../errors.ts";
import { endProcessTree } from "../evidence/process-tree.ts";

const SESSION_VARIABLE = "PAWL_SESSION";
const text = v.nullish(v.string(), "");
const EventSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.variant("type", [
    v.object({ type: v.literal("assistant"), error: v.string() }),
    v.object({
      type: v.literal("rate_limit_event"),
      rate_limit_info: v.object({ status: text, resetsAt: v.optional(v.number()) }),
    }),
    v.object({
      type: v.literal("result"),
      subtype: text,
      result: text,
      total_cost_usd: v.optional(v.number()),
      permission_denials: v.optional(
        v.array(
          v.object({ tool_name: text, tool_use_id: text, tool_input: v.object({ command: v.optional(v.string()) }) }),
        ),
        [],
      ),
    }),
  ]),
);

export interface PrintSession {
  claude: string;
  prompt: string;
  cwd: string;
  pluginRoot: string;
  model?: string;
  permissionMode?: string;
  allowedTools?: string[];
  budgetUsd?: number;
  /** Ends the host, and all that it has started. */
  signal: AbortSignal;
}

export interface SessionOutcome {
  /** The host's last word: its result or, failing that, its error output. */
  said: string;
  /** Absent if the host died before it reported. */
  costUsd?: number;
  overBudget: boolean;
  /** The host's name for the last API error. */
  error?: string;
  resetsAt?: number;
  /** Each denied call, with the permission rule that would allow it. */
  denials: { call: string; rule: string }[];
}

/** Runs `claude -p` to its end, with the user's own settings. It is given no permission that the user did not name. */
export async function runPrintSession(session: PrintSession): Promise<SessionOutcome> {
  const { model, permissionMode, allowedTools = [], budgetUsd } = session;
  const flags = Object.entries({ model, "permission-mode": permissionMode, "max-budget-usd": budgetUsd?.toFixed(6) });
  const args = [
    ...["--print", "--output-format", "stream-json", "--verbose", "--plugin-dir", session.pluginRoot],
    ...flags.flatMap(([name, value]) => (value === undefined ? [] : [`--${name}=${value}`])),
    ...allowedTools.map((rule) => `--allowedTools=${rule}`),
  ];
  const { execa } = await import("execa");
  const tag = crypto.randomUUID();
  // Without the ceiling of 0, the host kills background agents ten minutes after the lead's last turn.
  const env = { PAWL_SUPERVISOR: `${process.pid}`, CLAUDE_CODE_PRINT_BG_WAIT_CEILING_MS: "0", [SESSION_VARIABLE]: tag };
  const host = execa(session.claude, args, {
    cwd: session.cwd,
    env,
    input: session.prompt,
    detached: true,
    reject: false,
    buffer: { stdout: false },
  });
  const { pid } = host;
  if (pid === undefined)
    throw new UserError(
      `Could not start Claude Code as "${session.claude}". Install it, or name it with --claude PATH.`,
    );
  // What a dead host has left running would keep its output open.
  const ended = new Promise((resolve) => {
    host.once("exit", resolve);
    session.signal.addEventListener("abort", resolve, { once: true });
  }).then(() => endProcessTree(pid, `${SESSION_VARIABLE}=${tag}`));

  const outcome: SessionOutcome = { said: "", overBudget: false, denials: [] };
  for await (const line of host) {
    const { success, output: event } = v.safeParse(EventSchema, line);
    if (success) note(outcome, event);
  }
  await ended;
  return { ...outcome, said: outcome.said || (await host).stderr };
}

/** A session with wake-ups has several results, each with the cost so far. */
function note(outcome: SessionOutcome, event: v.InferOutput<typeof EventSchema>): void {
  if (event.type === "assistant") outcome.error = event.error;
  else if (event.type === "rate_limit_event") {
    const { status, resetsAt } = event.rate_limit_info;
    outcome.resetsAt = status === "rejected" && resetsAt ? resetsAt * 1000 : undefined;
  } else {
    outcome.said = event.result.replace(/^Operation stopped by hook:\s*/, "");
    outcome.costUsd = event.total_cost_usd;
    outcome.overBudget ||= event.subtype === "error_max_budget_usd";
    for (const { tool_name, tool_use_id, tool_input } of event.permission_denials) {
      outcome.denials.push({
        call: tool_use_id,
        rule: tool_input.command ? `${tool_name}(${tool_input.command})` : tool_name,
      });
    }
  }
}
