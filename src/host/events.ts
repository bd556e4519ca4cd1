import { homedir } from "node:os";
import { join, resolve } from "node:path";
import * as v from "valibot";
import type { Action } from "../guard/judge.ts";

/** Kinds of background task that end by themselves and wake the session. Shells and teammates may never end. */
const AGENT_TASKS = ["subagent", "workflow"];

const text = v.nullish(v.string(), "");

// Only what Pawl reads, so that fields from a newer host are ignored.
const PayloadSchema = v.object({
  hook_event_name: v.string(),
  session_id: v.pipe(v.string(), v.regex(/^[\w-]+$/)),
  cwd: v.string(),
  transcript_path: text,
  permission_mode: text,
  prompt_id: v.optional(v.string()),
  agent_id: v.optional(v.string()),
  agent_type: text,
  stop_hook_active: v.optional(v.boolean(), false),
  tool_response: v.optional(v.unknown()),
  source: text,
  prompt: text,
  command_name: text,
  command_args: text,
  tool_name: text,
  tool_use_id: v.optional(v.pipe(v.string(), v.regex(/^[\w-]+$/)), "call"),
  tool_input: v.optional(v.record(v.string(), v.unknown()), {}),
  error: text,
  last_assistant_message: text,
  background_tasks: v.nullish(v.array(v.object({ type: text, status: text })), []),
});
const ShellResponseSchema = v.optional(
  v.object({ stdout: text, stderr: text, interrupted: v.optional(v.boolean()), backgroundTaskId: text }),
  {},
);
type Payload = v.InferOutput<typeof PayloadSchema>;

export interface Session {
  id: string;
  /** The host's process. */
  pid: number | null;
  transcript: string;
  /** A folder of the plugin's own, outside the project. */
  data: string;
  planMode: boolean;
  /** A person is at the terminal. */
  attended: boolean;
  /** The same for every event of one turn, text typed in mid-turn included. */
  turn: string | undefined;
}

export interface ShellCall {
  command: string;
  cwd: string;
  succeeded: boolean;
  output: string;
}

export type HostEvent =
  | { kind: "session-start"; source: string }
  | { kind: "session-end" }
  | { kind: "prompt"; text: string; from: "user" | "command" | "machine" }
  | { kind: "command"; name: string; args: string }
  | { kind: "tool-request"; call: string; tool: string; byAgent: boolean; action?: Action }
  | { kind: "tool-ran"; call: string; shell?: ShellCall }
  | { kind: "answers"; byHeader: Record<string, string[]> }
  | { kind: "agent-start"; agent: string; type: string; cwd: string }
  | { kind: "agent-stop"; agent: string; type: string; cwd: string; message: string; continued: boolean }
  | { kind: "stop"; message: string; agentsRunning: boolean }
  | { kind: "api-error"; detail: string }
  | { kind: "other" };
export type EventOf<Kind extends HostEvent["kind"]> = Extract<HostEvent, { kind: Kind }>;

export interface HookCall {
  projectDir: string;
  session: Session;
  event: HostEvent;
}

export function parseHookCall(json: string, env: NodeJS.ProcessEnv): HookCall {
  const payload = v.parse(PayloadSchema, JSON.parse(json));
  return {
    projectDir: env.CLAUDE_PROJECT_DIR || payload.cwd,
    session: {
      id: payload.session_id,
      pid: Number(env.CLAUDE_PID) || null,
      transcript: payload.transcript_path,
      data: env.CLAUDE_PLUGIN_DATA || join(homedir(), ".claude/plugins/data/pawl"),
      attended: env.CLAUDE_CODE_SESSION_ATTENDED !== "0",
      turn: payload.prompt_id,
      planMode: payload.permission_mode === "plan",
    },
    event: eventOf(payload),
  };
}

function authorOf(prompt: string): EventOf<"prompt">["from"] {
  if (/^\s*<(task-notification|teammate-message)\b/.test(prompt)) return "machine";
  return /^\/[\w:-]+(\s|$)/.test(prompt) ? "command" : "user";
}

function eventOf(payload: Payload): HostEvent {
  switch (payload.hook_event_name) {
    case "SessionStart":
      return { kind: "session-start", source: payload.source };
    case "SessionEnd":
      return { kind: "session-end" };
    case "UserPromptSubmit":
      return { kind: "prompt", text: payload.prompt, from: authorOf(payload.prompt) };
    case "UserPromptExpansion":
      return { kind: "command", name: payload.command_name.replace(/^pawl:/, ""), args: payload.command_args };
    case "PreToolUse":
      return {
        kind: "tool-request",
        call: payload.tool_use_id,
        tool: payload.tool_name,
        byAgent: payload.agent_id !== undefined,
        action: actionOf(payload),
      };
    case "PostToolUse":
    case "PostToolUseFailure":
      return payload.tool_name === "AskUserQuestion"
        ? answersOf(payload)
        : { kind: "tool-ran", call: payload.tool_use_id, shell: shellCallOf(payload) };
    case "SubagentStart":
      return { kind: "agent-start", ...agentOf(payload) };
    case "SubagentStop":
      return {
        kind: "agent-stop",
        ...agentOf(payload),
        message: payload.last_assistant_message,
        continued: payload.stop_hook_active,
      };
    case "Stop":
      return {
        kind: "stop",
        message: payload.last_assistant_message,
        agentsRunning: payload.background_tasks.some(
          (task) => AGENT_TASKS.includes(task.type) && task.status === "running",
        ),
      };
    case "StopFailure":
      return { kind: "api-error", detail: payload.last_assistant_message || payload.error };
    default:
      return { kind: "other" };
  }
}

function agentOf({ agent_id = "", agent_type, cwd }: Payload) {
  return { agent: agent_id, type: agent_type, cwd };
}

function actionOf({ tool_name, tool_input, cwd }: Payload): Action | undefined {
  const { command, file_path, notebook_path } = tool_input;
  if (typeof command === "string") return { kind: "shell", command, cwd };
  const path = file_path ?? notebook_path;
  return /Write|Edit/.test(tool_name) && typeof path === "string"
    ? { kind: "write", path: resolve(cwd, path) }
    : undefined;
}

function shellCallOf({
  hook_event_name,
  tool_name,
  tool_input,
  tool_response,
  error,
  cwd,
}: Payload): ShellCall | undefined {
  const { command } = tool_input;
  const returned = hook_event_name === "PostToolUse";
  if (tool_name !== "Bash" || typeof command !== "string" || !(returned || error.startsWith("Exit code")))
    return undefined;
  const { stdout, stderr, interrupted, backgroundTaskId } = v.parse(ShellResponseSchema, tool_response);
  const succeeded = returned && !interrupted && backgroundTaskId === "";
  return { command, cwd, succeeded, output: stdout + stderr + error };
}

const AnswersSchema = v.object({
  questions: v.array(v.object({ question: v.string(), header: v.string() })),
  answers: v.record(v.string(), v.string()),
});

/** The host joins the choices of a multi-select question with commas. */
function answersOf({ tool_response }: Payload): HostEvent {
  if (!v.is(AnswersSchema, tool_response)) return { kind: "other" };
  const { questions, answers } = tool_response;
  const choices = (question: string) =>
    answers[question]
      ?.split(", ")
      .map((choice) => choice.trim())
      .filter(Boolean) ?? [];
  return {
    kind: "answers",
    byHeader: Object.fromEntries(questions.map(({ question, header }) => [header, choices(question)])),
  };
}
