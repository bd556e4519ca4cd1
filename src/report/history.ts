import type { Engine } from "../engine/engine.ts";
import { reconciled } from "../engine/owner.ts";
import { tick } from "../run/lifecycle.ts";
import { type Run, statusOf } from "../run/state.ts";
import { pastRuns } from "../store/history.ts";
import { render } from "./render.ts";

/** A run, or why its state cannot be read. */
export type Recorded = { id: string; run: Run; problem?: undefined } | { id: string; run?: undefined; problem: string };

/** Every run, newest first. The latest comes from the store, whose copy outlives the run's folder. */
export function history({ project, store }: Engine): Recorded[] {
  const latest = store.readIfSound();
  const earlier = pastRuns(project)
    .filter(({ id }) => id !== latest?.id)
    .map(({ id, file }): Recorded => {
      return file.kind === "sound"
        ? { id, run: reconciled(file.run) }
        : { id, problem: render("reports/log-problem", file) };
    });
  return latest ? [{ id: latest.id, run: tick(reconciled(latest), Date.now()) }, ...earlier] : earlier;
}

/** The public shape of an item of `pawl log --json`. Fields may be added, never renamed. */
export function logJson({ id, run, problem }: Recorded) {
  if (!run) return { id, status: "damaged", problem };
  return {
    id,
    status: statusOf(run),
    cause: run.ending?.cause ?? null,
    mode: run.mode,
    task: run.task,
    startedAt: new Date(run.startedAt).toISOString(),
    activeMs: run.activeMs,
    iteration: run.iteration,
    tasksDone: run.tasks.filter(({ status }) => status === "done").length,
    tasksTotal: run.tasks.length,
    tokens: run.tokens,
    costUsd: run.costUsd,
  };
}
