import { currentChecks } from "../engine/current-checks.ts";
import type { Engine } from "../engine/engine.ts";
import { UserError } from "../errors.ts";
import type { Check } from "../evidence/check.ts";
import { covers, witnessKey } from "../evidence/witness.ts";
import type { EventOf, Session } from "../host/events.ts";
import type { Reply } from "../host/reply.ts";
import { render } from "../report/render.ts";
import { tick } from "../run/lifecycle.ts";
import { isLive, type Run } from "../run/state.ts";
import { markToolUse } from "../store/markers.ts";

export async function onToolRequest(
  engine: Engine,
  session: Session,
  event: EventOf<"tool-request">,
  run: Run,
): Promise<Reply> {
  if (!isLive(run)) return {};
  if (!event.byAgent) markToolUse(engine.project);
  if (run.clockRunning === session.planMode) {
    await engine.advance(run, "mode", (live) => tick(live, Date.now(), !session.planMode));
  }
  return event.tool === "AskUserQuestion" && !session.planMode ? { deny: render("prompts/no-questions") } : {};
}

/** Records the checks that the model has just run itself, and that the engine may therefore run too. */
export async function onShellRan(engine: Engine, event: EventOf<"shell-ran">, run: Run): Promise<Reply> {
  const { root } = engine.project;
  const trusted = [...run.witnessed, ...run.checks.map(witnessKey)];
  const seen = candidates(root, run)
    .filter((check) => covers(event, check.command, root))
    .map(witnessKey)
    .filter((key) => !trusted.includes(key));
  if (seen.length > 0) {
    await engine.advance(run, "witnessed", (live) => ({
      ...live,
      witnessed: [...new Set([...live.witnessed, ...seen])],
    }));
  }
  return {};
}

function candidates(root: string, run: Run): Check[] {
  try {
    const { shown, detected } = currentChecks(root, run);
    return [...shown, ...detected];
  } catch (error) {
    // A manifest in mid-edit defines no check. The gate reports it if it stays so.
    if (error instanceof UserError) return [];
    throw error;
  }
}
