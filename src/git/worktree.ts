import { existsSync } from "node:fs";
import { basename } from "node:path";
import { findRepo, git, type Repo } from "./git.ts";

/** The linked worktree of `repo` that the host made for this agent, if `cwd` is in it. Never the user's own checkout. */
export function worktreeOf(repo: Repo, agent: string, cwd: string): Repo | undefined {
  const found = existsSync(cwd) ? findRepo(cwd) : undefined;
  if (!found || found.top === repo.top || basename(found.top) !== `agent-${agent}`) return undefined;
  const common = (of: Repo) => git(of, ["rev-parse", "--path-format=absolute", "--git-common-dir"]);
  return common(found) === common(repo) && found.gitDir !== common(repo) ? found : undefined;
}

/** Moves a worktree to `commit`, unless it holds anything uncommitted. */
export function resetIfClean(worktree: Repo, commit: string): boolean {
  if (git(worktree, ["status", "--porcelain"]) !== "") return false;
  git(worktree, ["reset", "--quiet", "--hard", commit]);
  return true;
}

/** Also removes the branch that the host made for it. The caller has saved what it holds. */
export function removeWorktree(repo: Repo, top: string): void {
  git(repo, ["worktree", "remove", "--force", "--force", top]);
  git(repo, ["update-ref", "-d", `refs/heads/worktree-${basename(top)}`]);
}
