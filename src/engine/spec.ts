import { cpSync, existsSync, rmSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { UserError } from "../errors.ts";
import { ANY } from "../gate/byproducts.ts";
import { commitOf } from "../git/base.ts";
import { git } from "../git/git.ts";
import type { Session } from "../host/events.ts";
import type { Reply } from "../host/reply.ts";
import { readPlan } from "../plan/plan.ts";
import { tasksOf } from "../plan/tasks.ts";
import { render } from "../report/render.ts";
import { renderRun } from "../report/view.ts";
import { beginExecution, readyTasks } from "../run/schedule.ts";
import { documentOf } from "../run/spec.ts";
import { type Crew, isResumable, type Run, STAGES, type Stage, type Task } from "../run/state.ts";
import type { Observation } from "../run/transitions.ts";
import { folded } from "../score/prose.ts";
import { readText } from "../store/files.ts";
import type { Project } from "../store/project.ts";
import { refSafe } from "./closing.ts";
import { refuseUnlessCommittable } from "./committing.ts";
import type { Engine } from "./engine.ts";
import { resumeRun } from "./resume.ts";
import { type RunRequest, refuseIfLive, restorePoint, startRun } from "./start.ts";

type Spec = NonNullable<Run["spec"]>;

export async function startSpec(
  engine: Engine,
  session: Session,
  request: RunRequest,
  crew: Crew,
  pause: Spec["pause"],
): Promise<Reply> {
  const name =
    folded(request.task)
      .match(/[\p{L}\d]+/gu)
      ?.slice(0, 6)
      .join("-")
      .slice(0, 60) || "spec";
  const folder = `specs/${name}`;
  if (pause === "never") refuseUnlessReady(engine, session, request.options, crew, undefined);
  const byproducts = Object.fromEntries(STAGES.map((stage) => [documentOf(folder, stage), ANY]));
  const seed = { crew, byproducts, planFile: documentOf(folder, "tasks"), spec: { folder, stage: STAGES[0], pause } };
  const reply = await startRun(engine, session, { ...request, mode: "spec", seed });
  const run = engine.store.read();
  if (run && reply.toModel) archiveFrom(engine, run, folder, STAGES[0]);
  return reply;
}

/** With `only`, that one task is done on a new branch, and its box is left for `pawl land` to tick. */
export function startPlan(
  engine: Engine,
  session: Session,
  request: RunRequest,
  crew: Crew,
  file: string,
  only?: string,
): Promise<Reply> {
  const { project } = engine;
  const planFile = relative(project.root, resolve(project.root, file));
  const tasks = openTasksIn(project, planFile);
  const planned = only === undefined ? tasks : [aloneIn(tasks, only, planFile)];
  refuseUnlessReady(engine, session, request.options, crew, planFile);
  if (only !== undefined) {
    if (!project.repo || !request.options.commit)
      throw new UserError("--task leaves a commit on a branch, so it cannot be used with --no-commit.");
    git(project.repo, ["switch", "--quiet", "--create", `pawl/task-${refSafe(only)}`]);
  }
  const task = request.task || render("prompts/plan-task", { planFile });
  return startRun(engine, session, {
    ...request,
    task,
    planned,
    mode: "spec",
    seed: { crew, planFile, byproducts: { [planFile]: ANY } },
  });
}

function aloneIn(tasks: Task[], id: string, planFile: string): Task {
  const task = readyTasks(tasks).find((ready) => ready.id === id);
  if (task) return { ...task, dependsOn: [], landsElsewhere: true };
  const why = tasks.some((other) => other.id === id) ? "is ticked, or waits for one that is not" : "is not there";
  throw new UserError(`Task ${id} of ${planFile} ${why}.`);
}

/** Writes one document, anew if it is there. Those after it are reset. */
export function runStage(engine: Engine, session: Session, stage: Stage): Promise<Reply> {
  const { run, spec } = specUnderWay(engine, session, STAGES.slice(0, STAGES.indexOf(stage)));
  const advance = (live: Run): Run => {
    archiveFrom(engine, run, spec.folder, stage);
    return { ...live, tasks: [], findings: [], spec: { ...spec, stage, pause: "each" } };
  };
  return resumeRun(engine, session, { advance, anyBranch: true });
}

/** Executes the spec, from its files as the user has left them. `choose` gives the flags that were typed. */
export function go(engine: Engine, session: Session, choose: (run: Run) => Run): Promise<Reply> {
  const { project } = engine;
  const { run, spec } = specUnderWay(engine, session, STAGES);
  if (!spec.stage) throw new UserError(renderRun("cards/out-of-order", run, { wanted: "resume" }));
  const { options, crew } = choose(run);
  const planFile = documentOf(spec.folder, "tasks");
  if (crew) refuseUnlessReady(engine, session, options, crew, planFile);
  const restore = restorePoint(project, `${run.id}/restore`, run.snapshots, project.snapshots(run.snapshots).take());
  const advance = (live: Run) => beginExecution({ ...choose(live), restore }, openTasksIn(project, planFile));
  return resumeRun(engine, session, { advance, anyBranch: true });
}

export function examineDocument(project: Project, { id, spec, snapshots }: Run): Observation["document"] {
  if (!spec?.stage) return undefined;
  const problem = problemWith(project, spec.folder, spec.stage);
  if (problem) return { problem };
  const tasks = spec.stage === "tasks" ? openTasksIn(project, documentOf(spec.folder, "tasks")) : [];
  return { tasks, restore: restorePoint(project, `${id}/restore`, snapshots, project.snapshots(snapshots).take()) };
}

export function refuseUnlessReady(
  engine: Engine,
  session: Session,
  options: Run["options"],
  crew: Crew,
  planFile: string | undefined,
): void {
  const latest = engine.store.readIfSound();
  if (latest) refuseIfLive(latest, session);
  if (crew.swarm && !(engine.project.repo && commitOf(engine.project.repo, "HEAD"))) {
    throw new UserError("--swarm works in git worktrees, so it needs a repository with a commit.");
  }
  if (options.commit) refuseUnlessCommittable(engine.project, planFile);
}

/** The latest run's spec, whose `needed` documents are done. Otherwise names the command that is due. */
function specUnderWay(engine: Engine, session: Session, needed: readonly Stage[]): { run: Run; spec: Spec } {
  const run = engine.store.read();
  if (!run?.spec || !isResumable(run)) throw new UserError(render("cards/no-spec"));
  refuseIfLive(run, session);
  const { spec } = run;
  const reached = spec.stage ? STAGES.indexOf(spec.stage) : STAGES.length;
  for (const stage of needed) {
    const problem = problemWith(engine.project, spec.folder, stage);
    if (problem || STAGES.indexOf(stage) > reached)
      throw new UserError(renderRun("cards/out-of-order", run, { wanted: stage, problem }));
  }
  return { run, spec };
}

function problemWith(project: Project, folder: string, stage: Stage): string | undefined {
  const path = documentOf(folder, stage);
  const text = readText(join(project.root, path));
  if (text === undefined) return `${path} does not exist.`;
  if (stage !== "tasks")
    return /^#+ +\S/m.test(text) && /^\s*[^#\s]/m.test(text)
      ? undefined
      : `${path} needs a heading, and text under it.`;
  try {
    openTasksIn(project, path);
    return undefined;
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
}

function openTasksIn({ root }: Project, planFile: string): Task[] {
  const tasks = tasksOf(readPlan(resolve(root, planFile)));
  if (tasks.every(({ status }) => status === "done"))
    throw new UserError(`Every task in ${planFile} is ticked, so there is nothing to do.`);
  return tasks;
}

function archiveFrom({ project, store }: Engine, run: Run, folder: string, first: Stage): void {
  const archive = `archive/${Date.now()}`;
  for (const path of STAGES.slice(STAGES.indexOf(first)).map((stage) => documentOf(folder, stage))) {
    if (!existsSync(join(project.root, path))) continue;
    const kept = project.runFile(run.id, `${archive}/${path}`);
    cpSync(join(project.root, path), kept);
    rmSync(join(project.root, path));
    store.notices.add(`${path} is archived as ${relative(project.root, kept)}.`);
  }
}
