import { runCommand } from "../commands/program.ts";
import { conclude, halt } from "../engine/ending.ts";
import type { Engine } from "../engine/engine.ts";
import { messageOf } from "../errors.ts";
import type { EventOf, Session } from "../host/events.ts";
import type { Reply } from "../host/reply.ts";
import { render } from "../report/render.ts";
import { isLive } from "../run/state.ts";
import { applyControls, commandKey } from "./controls.ts";

/** Commands that do their work even when the state cannot be read. */
const STATELESS = ["help", "doctor"];

export async function onCommand(engine: Engine, session: Session, { name, args }: EventOf<"command">): Promise<Reply> {
  const typed = commandKey(name, args);
  if (!STATELESS.includes(name) && (await takeApplied(engine, session, typed))) {
    return { toUser: render("cards/already-applied", { typed }) };
  }
  const answer = await runCommand({ folder: engine.project.root, engine, session }, name, args).catch(
    async (error: unknown) => {
      await abandonUnstarted(engine, session, error);
      throw error;
    },
  );
  if (answer.toModel !== undefined || STATELESS.includes(name)) return answer;

  const run = engine.store.read();
  if (run?.owner.session !== session.id) return answer;
  // A command that set no model to work and said nothing was stopped while its baseline ran.
  if (answer.toUser === undefined && isLive(run)) await applyControls(engine, run);
  return { toUser: (await conclude(engine)) ?? answer.toUser };
}

/** Whether the command was applied from the queue already. It is then struck off. */
async function takeApplied(engine: Engine, session: Session, typed: string): Promise<boolean> {
  const run = engine.store.readIfSound();
  if (run?.owner.session !== session.id || !run.applied.includes(typed)) return false;
  await engine.change("delivered", (current) => {
    return current && { ...current, applied: current.applied.toSpliced(current.applied.indexOf(typed), 1) };
  });
  return true;
}

/** A run whose baseline failed must not stay live with no model at work. */
async function abandonUnstarted(engine: Engine, session: Session, error: unknown): Promise<void> {
  const run = engine.store.readIfSound();
  if (run?.owner.session === session.id && !run.baseline) await halt(engine, run, "pawl-error", messageOf(error));
}
