import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { writeFileSync } from "atomically";
import { commitPatch } from "../git/commit.ts";
import type { Snapshots } from "../git/snapshots.ts";
import { withMark } from "../plan/tick.ts";
import { render } from "../report/render.ts";
import type { Run, Task } from "../run/state.ts";
import type { Project } from "../store/project.ts";

/** Commits a task's patch, if the run makes commits. Throws a `UserError` if git refuses. */
export function commitTask(
  snapshots: Snapshots,
  run: Run,
  task: Task,
  patch: { from: string; to: string },
): string | undefined {
  return run.options.commit ? commitPatch(snapshots, patch, render("reports/commit", { run, task })) : undefined;
}

/** Sets a task's mark in the plan file that it came from. */
export function tickPlan({ root }: Project, { planFile }: Run, { planned, title }: Task, done: boolean): void {
  if (!planFile || !planned || !existsSync(resolve(root, planFile))) return;
  const path = resolve(root, planFile);
  const text = readFileSync(path, "utf8");
  const marked = withMark(text, planFile, { id: planned.id, title }, done);
  if (marked !== text) writeFileSync(path, marked);
}
