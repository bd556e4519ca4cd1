import type { Engine } from "../engine/engine.ts";
import { withTouched } from "../engine/improvements.ts";
import { UserError } from "../errors.ts";
import type { Check } from "../evidence/check.ts";
import { numbersIn } from "../evidence/claims.ts";
import { covers, witnessKey } from "../evidence/witness.ts";
import { currentChecks } from "../gate/current-checks.ts";
import type { EventOf, ShellCall } from "../host/events.ts";
import type { Reply } from "../host/reply.ts";
import { isLive, type Run } from "../run/state.ts";
import { takeTreeBefore } from "../store/markers.ts";

const CALLS_KEPT = 40;
const MAX_COMMAND_CHARS = 2000;

export async function onToolRan(engine: Engine, { call, shell }: EventOf<"tool-ran">, run: Run): Promise<Reply> {
  const before = takeTreeBefore(engine.project, call);
  if (!isLive(run) || !(shell || before)) return {};
  const snapshots = engine.project.snapshots(run.snapshots);
  const tree = snapshots.take();
  const witnessed = shell
    ? candidates(engine.project.root, run).filter((check) => covers(shell, check.command, engine.project.root))
    : [];
  await engine.advance(run, "ran", (live) => {
    const noted = withTouched(live, snapshots, before ?? tree, tree);
    return shell ? withCall(noted, shell, tree, witnessed) : noted;
  });
  return {};
}

/** Records a command that the model has run itself: as evidence for its claims, and as leave to run a changed check. */
function withCall(run: Run, { command, succeeded, output }: ShellCall, tree: string, witnessed: Check[]): Run {
  const call = { command: command.slice(0, MAX_COMMAND_CHARS), succeeded, tree, numbers: numbersIn(output) };
  const others = run.ran.filter((earlier) => earlier.command !== call.command || earlier.succeeded !== succeeded);
  return {
    ...run,
    witnessed: [...new Set([...run.witnessed, ...witnessed.map(witnessKey)])],
    ran: [...others, call].slice(-CALLS_KEPT),
  };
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
