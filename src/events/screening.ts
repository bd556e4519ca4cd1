import type { HookCall } from "../host/events.ts";
import { scoreFit } from "../score/fit.ts";
import { hasPending } from "../store/pending.ts";
import { readSettings } from "../store/settings.ts";

/** Most prompts suit no loop even in a project with tests. For those, neither git nor the project is read. */
export function mayStartLoop({ projectDir, session, event }: HookCall): boolean {
  if (hasPending(session)) return true;
  if (event.kind !== "prompt" || event.from !== "user" || session.planMode) return false;
  const { scoring, score_threshold } = readSettings(projectDir);
  return scoring && scoreFit(event.text, { hasTests: true }, score_threshold).loop;
}
