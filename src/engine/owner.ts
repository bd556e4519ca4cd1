import { isAlive } from "../evidence/process-tree.ts";
import type { Session } from "../host/events.ts";
import { readUserActivity } from "../host/transcript.ts";
import { transcriptSize } from "../host/transcript-lines.ts";
import { end } from "../run/lifecycle.ts";
import { isLive, type Owner, type Run } from "../run/state.ts";

export function ownerFor({ id, pid, transcript }: Session): Owner {
  return { session: id, pid, transcript, cursor: transcriptSize(transcript) };
}

/** The run, ended if its session was interrupted or has died. Neither fires a hook. */
export function reconciled(run: Run): Run {
  if (!isLive(run)) return run;
  const { transcript, cursor, pid } = run.owner;
  const { interruptedAt } = readUserActivity(transcript, cursor);
  if (interruptedAt !== undefined) return end(run, interruptedAt, "interrupt");
  return pid === null || isAlive(pid) ? run : end(run, run.updatedAt, "session-end");
}
