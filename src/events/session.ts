import { conclude, halt } from "../engine/ending.ts";
import type { Engine } from "../engine/engine.ts";
import { ownerFor, reconciled } from "../engine/owner.ts";
import type { EventOf, Session } from "../host/events.ts";
import type { Reply } from "../host/reply.ts";
import { renderPrompt } from "../report/prompt.ts";
import { render } from "../report/render.ts";
import { renderRun } from "../report/view.ts";
import { end } from "../run/lifecycle.ts";
import { isLive, type Run } from "../run/state.ts";
import { isUnfinished } from "../store/markers.ts";
import { readSettings } from "../store/settings.ts";

export async function onSessionStart(
  engine: Engine,
  session: Session,
  { source }: EventOf<"session-start">,
  stored: Run | undefined,
): Promise<Reply> {
  if (!isUnfinished(stored)) return {};
  const own = stored.owner.session === session.id;
  if (source === "compact") {
    return own && isLive(stored) ? { toModel: renderPrompt("start", stored, { resumed: true }) } : {};
  }
  if (isLive(stored)) {
    const now = reconciled(stored);
    if (isLive(now) && !own) return { toUser: renderRun("cards/owned", now) };
    await engine.advance(stored, "end", (live) => (isLive(now) ? end(live, live.updatedAt, "session-end") : now));
  }
  if (own || isLive(stored)) await conclude(engine);
  const run = engine.store.read() ?? stored;

  // A run that nobody chose to stop goes on in its own session, or in any if the user has asked for that.
  const cause = run.ending?.cause;
  const cutOff = cause === "session-end" || cause === "api-error";
  const automatic = cutOff && source !== "clear" && readSettings(engine.project.root).auto_resume;
  const goesOn = automatic || (own && cause === "session-end");
  if (goesOn) {
    await engine.change("adopted", (ended) => {
      return ended?.ending && ended.id === run.id
        ? { ...ended, owner: ownerFor(session), awaits: "message" }
        : undefined;
    });
  }
  return {
    toUser: renderRun("cards/unfinished", run, { goesOn: goesOn || (own && run.awaits === "message"), automatic }),
    opening: automatic ? render("prompts/opening") : undefined,
  };
}

export async function onSessionEnd(engine: Engine, run: Run): Promise<Reply> {
  await engine.advance(run, "end", (live) => {
    const now = reconciled(live);
    return isLive(now) ? end(now, Date.now(), "session-end") : now;
  });
  await conclude(engine);
  return {};
}

export async function onApiError(engine: Engine, { detail }: EventOf<"api-error">, run: Run): Promise<Reply> {
  await halt(engine, run, "api-error", detail);
  return { toUser: await conclude(engine) };
}
