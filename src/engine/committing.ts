import { UserError } from "../errors.ts";
import { headTree, operationUnderWay } from "../git/commit.ts";
import { fields, git } from "../git/git.ts";
import { Snapshots } from "../git/snapshots.ts";
import { render } from "../report/render.ts";
import type { Project } from "../store/project.ts";

/** A run that commits needs a clean tree, so that no commit of its can hold the user's work. Specs and the plan may differ. */
export function refuseUnlessCommittable({ repo, root }: Project, planFile: string | undefined): void {
  const refusal = (values: object) => new UserError(render("cards/cannot-commit", values));
  if (!repo) throw refusal({ why: "no-repository" });
  const snapshots = new Snapshots(repo, root, "verify-index");
  if (operationUnderWay(snapshots)) throw refusal({ why: "operation" });
  const head = headTree(snapshots);
  const staged = fields(git(repo, ["diff-index", "--cached", "--name-only", "-z", head])).map((path) =>
    snapshots.inProject(path),
  );
  const edited = snapshots.diff(head, snapshots.begin()).map(({ path }) => path);
  const paths = [...new Set([...staged, ...edited])].filter(
    (path) => path !== planFile && !/^(specs|\.claude)\//.test(path),
  );
  if (paths.length > 0) throw refusal({ why: "dirty", paths });
}
