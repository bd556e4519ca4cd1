/** A plan's id, fit to be part of a ref's or a file's name. */
export function refSafe(id: string): string {
  return id.replace(/[^\w-]/g, "_");
}

/** The branch of a task that is done on its own, with `--task`. */
export function taskBranch(id: string): string {
  return `pawl/task-${refSafe(id)}`;
}

/** Where a run keeps one task's work, below `refs/pawl/`. */
export function taskSnapshot(runId: string, taskId: string): string {
  return `${runId}/task-${refSafe(taskId)}`;
}
