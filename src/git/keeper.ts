import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { digestOf } from "../digest.ts";
import { git, type Repo } from "./git.ts";
import { indexFolder } from "./scratch-index.ts";

/**
 * Keeps every tree that a project's run has seen from `git gc`, since the state names them by id. The refs point at the
 * trees themselves, so `git log --all` does not show them.
 */
export class Keeper {
  private readonly refs: string;
  /** Names the tree that was kept last, which spares most hooks a process. */
  private readonly latest: string;

  constructor(
    private readonly repo: Repo,
    project: string,
  ) {
    const key = digestOf(project).slice(0, 8);
    this.refs = `refs/pawl/seen/${key}`;
    this.latest = join(indexFolder(repo), `seen-${key}`);
  }

  keep(tree: string): void {
    if (existsSync(this.latest) && readFileSync(this.latest, "utf8") === tree) return;
    // The ref can be locked only by another hook that is keeping the same tree.
    git(this.repo, ["update-ref", `${this.refs}/${tree}`, tree], { allow: [128] });
    writeFileSync(this.latest, tree);
  }

  /** For the start of the next run. A ref that a killed git left locked only costs the space. */
  release(): void {
    rmSync(this.latest, { force: true });
    const deletions = git(this.repo, ["for-each-ref", "--format=delete %(refname)", this.refs]);
    if (deletions) git(this.repo, ["update-ref", "--stdin"], { input: `${deletions}\n`, allow: [128] });
  }
}
