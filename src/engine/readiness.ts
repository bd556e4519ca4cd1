import { UserError } from "../errors.ts";
import { commitOf } from "../git/base.ts";
import { headTree, operationUnderWay } from "../git/commit.ts";
import { fields, git } from "../git/git.ts";
import { Snapshots } from "../git/snapshots.ts";
import type { Session } from "../host/events.ts";
import { render } from "../report/render.ts";
import type { Crew, Run } from "../run/state.ts";
import type { Project } from "../store/project.ts";
import type { Engine } from "./engine.ts";
import { staysUncommitted } from "./own-work.ts";
import { refuseIfLive } from "./start.ts";

export function refuseUnlessReady(
  engine: Engine,
  session: Session,
  options: Run["options"],
  crew: Crew,
  planFile: string | undefined,
): void {
  const latest = engine.store.readIfSound();
  if (latest) refuseIfLive(latest, session);
  if (crew.swarm && !(engine.project.repo && engine.project.isVersioned() && commitOf(engine.project.repo, "HEAD"))) {
    throw new UserError("--swarm works in git worktrees, so it needs a repository with a commit.");
  }
  if (options.commit) refuseUnlessCommittable(engine.project, planFile);
}

/** A run that commits needs a clean tree, so that no commit of its can hold the user's work. Specs and the plan may differ. */
export function refuseUnlessCommittable(project: Project, planFile: string | undefined): void {
  const { repo, root } = project;
  const refusal = (values: object) => new UserError(render("cards/cannot-commit", values));
  if (!repo || !project.isVersioned()) throw refusal({ why: "no-repository" });
  const snapshots = new Snapshots(repo, root, "verify-index");
  if (operationUnderWay(snapshots)) throw refusal({ why: "operation" });
  const head = headTree(snapshots);
  const staged = fields(git(repo, ["diff-index", "--cached", "--name-only", "-z", head])).map((path) =>
    snapshots.inProject(path),
  );
  const edited = snapshots.diff(head, snapshots.begin()).map(({ path }) => path);
  const paths = [...new Set([...staged, ...edited])].filter((path) => path !== planFile && !staysUncommitted(path));
  if (paths.length > 0) throw refusal({ why: "dirty", paths });
}
