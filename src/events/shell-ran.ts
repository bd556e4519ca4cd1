import type { Engine } from "../engine/engine.ts";
import { UserError } from "../errors.ts";
import type { Check } from "../evidence/check.ts";
import { numbersIn } from "../evidence/claims.ts";
import { covers, witnessKey } from "../evidence/witness.ts";
import { currentChecks } from "../gate/current-checks.ts";
import type { EventOf } from "../host/events.ts";
import type { Reply } from "../host/reply.ts";
import { isLive, type Run } from "../run/state.ts";

const CALLS_KEPT = 40;
const MAX_COMMAND_CHARS = 2000;

/** Records a command that the model has run itself: as evidence for its claims, and as leave to run a changed check. */
export async function onShellRan(engine: Engine, event: EventOf<"shell-ran">, run: Run): Promise<Reply> {
  if (!isLive(run)) return {};
  const { root } = engine.project;
  const witnessed = candidates(root, run)
    .filter((check) => covers(event, check.command, root))
    .map(witnessKey);
  const call = {
    command: event.command.slice(0, MAX_COMMAND_CHARS),
    succeeded: event.succeeded,
    tree: engine.project.snapshots(run.snapshots).take(),
    numbers: numbersIn(event.output),
  };
  await engine.advance(run, "ran", (live) => ({
    ...live,
    witnessed: [...new Set([...live.witnessed, ...witnessed])],
    ran: [
      ...live.ran.filter(({ command, succeeded }) => command !== call.command || succeeded !== call.succeeded),
      call,
    ].slice(-CALLS_KEPT),
  }));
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
