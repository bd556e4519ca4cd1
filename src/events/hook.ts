import { halt } from "../engine/ending.ts";
import { Engine } from "../engine/engine.ts";
import { messageOf, UserError } from "../errors.ts";
import { type HookCall, parseHookCall, type Session } from "../host/events.ts";
import { encodeReply, type HookOutput, type Reply } from "../host/reply.ts";
import { REVIEWER } from "../run/review.ts";
import { isLive, type Run } from "../run/state.ts";
import { isAttached, isSessionMarked, markProject, markSession } from "../store/markers.ts";
import { Project } from "../store/project.ts";
import { DamagedState } from "../store/store.ts";
import { paragraphs } from "../text.ts";
import { onIdlePrompt } from "./activation.ts";
import { onCommand } from "./command.ts";
import { onLaunched } from "./hand-out.ts";
import { onPrompt } from "./prompt.ts";
import { onReviewerStart, onReviewerStop } from "./reviewer.ts";
import { onApiError, onSessionEnd, onSessionStart, wakeAtStart } from "./session.ts";
import { onStop } from "./stop.ts";
import { onToolRan } from "./tool-ran.ts";
import { onToolRequest } from "./tool-request.ts";
import { onAnswers } from "./wizard.ts";
import { onWorkerStart, onWorkerStop } from "./worker.ts";

/** Always gives the host a well-formed reply: a fault is told to the user, and never continues the loop. */
export async function answerHook(hookName: string, payload: string, env: NodeJS.ProcessEnv): Promise<HookOutput> {
  let engine: Engine | undefined;
  let reply: Reply;
  try {
    const call = parseHookCall(payload, env);
    engine = new Engine(new Project(call.projectDir));
    reply = await (hookName === "Wake" ? wake : handle)(engine, call);
  } catch (error) {
    reply = {
      toUser: error instanceof UserError ? error.message : `Pawl failed: ${messageOf(error)}. Run: pawl doctor`,
    };
  }
  const toUser = paragraphs(...(engine?.store.notices ?? []), reply.toUser);
  const answered = hookName === "UserPromptExpansion" && reply.toModel === undefined;
  return encodeReply(hookName === "Answer" ? "PostToolUse" : hookName, { ...reply, toUser, answered });
}

/** The hook that runs in the background beside an event's own. */
async function wake(engine: Engine, { session, event }: HookCall): Promise<Reply> {
  return event.kind === "session-start" ? wakeAtStart(engine, session, event) : {};
}

async function handle(engine: Engine, call: HookCall): Promise<Reply> {
  const { session } = call;
  const mark = (run: Run | undefined) => markSession(session.data, session.id, run);
  try {
    const reply = await dispatch(engine, call);
    const run = engine.store.readIfSound();
    const lost = !run && isSessionMarked(session.data, session.id);
    mark(run);
    if (lost) throw new UserError("Pawl's state has been deleted, so the run has ended unproved. /do starts afresh.");
    return reply;
  } catch (error) {
    if (error instanceof DamagedState) {
      mark(undefined);
      markProject(engine.project, undefined);
    } else if (call.event.kind === "stop" || call.event.kind === "agent-stop") {
      const run = engine.store.read();
      if (run?.owner.session === session.id) await halt(engine, run, "pawl-error", messageOf(error));
      throw new UserError(`Pawl stopped the run: ${messageOf(error)}\nOnce that is fixed, type /pawl:resume.`);
    }
    throw error;
  }
}

async function dispatch(engine: Engine, { session, event }: HookCall): Promise<Reply> {
  if (event.kind === "command") return onCommand(engine, session, event);
  if (event.kind === "answers") return onAnswers(engine, session, event);
  if (
    event.kind === "prompt" &&
    !isSessionMarked(session.data, session.id) &&
    !owns(session, engine.store.readIfSound())
  ) {
    return onIdlePrompt(engine, session, event);
  }
  const run = engine.store.read();
  if (event.kind === "session-start") return onSessionStart(engine, session, event, run);
  if (event.kind === "prompt" && !(owns(session, run) && (isLive(run) || run.awaits)))
    return onIdlePrompt(engine, session, event);
  if (!owns(session, run)) return {};
  switch (event.kind) {
    case "prompt":
      return onPrompt(engine, session, event, run);
    case "tool-request":
      return onToolRequest(engine, session, event, run);
    case "tool-ran":
      return onToolRan(engine, event, run);
    case "agent-start":
      return event.type === REVIEWER ? onReviewerStart(engine, event, run) : onWorkerStart(engine, event, run);
    case "agent-stop":
      return event.type === REVIEWER ? onReviewerStop(engine, event, run) : onWorkerStop(engine, event, run);
    case "agent-launched":
      return onLaunched(engine, event, run);
    case "stop":
      return onStop(engine, session, event, run);
    case "api-error":
      return onApiError(engine, event, run);
    case "session-end":
      return onSessionEnd(engine, run);
    case "other":
      return {};
  }
}

function owns(session: Session, run: Run | undefined): run is Run {
  return isAttached(run) && run.owner.session === session.id;
}
