import { copyFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { relative } from "node:path";
import type { Engine } from "../engine/engine.ts";
import { gitCall } from "../guard/git-call.ts";
import { type Action, judgeAction } from "../guard/judge.ts";
import { isPlanFile } from "../guard/plans.ts";
import { pathsWritten } from "../guard/written.ts";
import type { EventOf, Session } from "../host/events.ts";
import type { Reply } from "../host/reply.ts";
import { render } from "../report/render.ts";
import { limitReached, tick } from "../run/lifecycle.ts";
import { isLive, type Run } from "../run/state.ts";
import { invocations } from "../shell/invocations.ts";
import { markToolUse, markTreeBefore } from "../store/markers.ts";
import type { Project } from "../store/project.ts";
import { forbiddenPaths, readSettings } from "../store/settings.ts";

/** An agent's own calls are seen one by one. */
const READS_ONLY = /^(Read|Grep|Glob|Web\w+|Agent|Skill|Task\w*|TodoWrite|ToolSearch)$/;

export async function onToolRequest(
  engine: Engine,
  session: Session,
  event: EventOf<"tool-request">,
  run: Run,
): Promise<Reply> {
  const { project } = engine;
  if (!isLive(run)) return {};
  if (!event.byAgent) markToolUse(project);
  if (run.clockRunning === session.planMode) {
    await engine.advance(run, "mode", (live) => tick(live, Date.now(), !session.planMode));
  }
  if (event.tool === "AskUserQuestion" && !session.planMode) return { deny: render("prompts/no-questions") };
  if (limitReached(tick(run, Date.now())) === "max-time") return { deny: render("prompts/out-of-time") };
  if (run.improve && !READS_ONLY.test(event.tool))
    markTreeBefore(project, event.call, project.snapshots(run.snapshots).take());
  if (!event.action) return {};
  if (run.improve && makesCommit(event.action))
    return { deny: render("prompts/denied", { rule: "commit", subject: "git commit" }) };

  const place = { root: project.root, gitDir: project.repo?.gitDir, home: homedir() };
  // The rules that need no settings come first, so that a mistake in the settings does not switch them off.
  const denial =
    judgeAction(event.action, { ...place, forbidden: [] }) ??
    judgeAction(event.action, { ...place, forbidden: forbiddenPaths(readSettings(project.root)) });
  if (!denial) {
    archivePlans(project, run, event.action);
    return {};
  }
  engine.store.journal(run, { event: "denied", ...denial });
  return { deny: render("prompts/denied", denial) };
}

function archivePlans(project: Project, run: Run, action: Action): void {
  for (const path of pathsWritten(action)) {
    const name = relative(project.root, path);
    if (name.startsWith("..") || !isPlanFile(name) || !statSync(path, { throwIfNoEntry: false })?.isFile()) continue;
    copyFileSync(path, project.runFile(run.id, `archive/${Date.now()}/${name}`));
  }
}

function makesCommit(action: Action): boolean {
  return (
    action.kind === "shell" &&
    invocations(action.command, action.cwd, {}).some((call) => gitCall(call)?.verb === "commit")
  );
}
