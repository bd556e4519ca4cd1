import { copyFileSync, lstatSync, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, relative } from "node:path";
import { ignoresCase } from "../git/case-renames.ts";
import { commonGitDir, type Repo } from "../git/git.ts";
import type { Action, Ownership } from "../guard/action.ts";
import { denialOf } from "../guard/denial.ts";
import { gitCall } from "../guard/git-call.ts";
import { pathsWritten } from "../guard/paths-written.ts";
import { isPlanFile } from "../guard/plans.ts";
import type { Reply } from "../host/events.ts";
import { invocations } from "../lib/shell/invocations.ts";
import { render } from "../lib/templates/render.ts";
import type { Run, Worker } from "../run/state.ts";
import { forbiddenPaths, readSettings } from "../settings/settings.ts";
import type { Project } from "../store/project.ts";

const COMMITTING = ["commit", "revert", "cherry-pick", "merge", "am", "pull", "rebase"];

/** Denies a commit where Pawl makes the commits, and edits to code while a spec is planned. */
export function denialInMode(
  project: Project,
  run: Run,
  inCheckout: boolean,
  action: Action,
): Reply | undefined {
  if (inCheckout && makesCommit(action))
    return { deny: render("prompts/denied", { rule: "commit", subject: "git commit" }) };
  if (
    run.spec?.stage &&
    action.kind === "write" &&
    isOutsideSpec(relative(project.root, action.path), run.spec.folder)
  ) {
    return { deny: render("prompts/denied", { rule: "planning", subject: action.path }) };
  }
  return undefined;
}

/** Applies the guard's rules, and archives any plan file that an allowed call will write. */
export function guard(
  project: Project,
  run: Run,
  worker: Worker | undefined,
  action: Action,
): Reply {
  let known: Ownership | undefined;
  // Loaded on first use: few tool calls restore a file.
  const ownership = () => {
    const { ownershipIn }: typeof import("./ownership.ts") = require("./ownership.ts");
    known ??= ownershipIn(project, run, worker);
    return known;
  };
  const place = {
    root: project.root,
    gitDir: project.repo?.gitDir,
    home: homedir(),
    hooks: project.repo && hooksInstalledBefore(run.startedAt, project.repo),
    ownership,
    ignoresCase: project.repo ? ignoresCase(project.repo) : process.platform === "darwin",
  };
  const roots = worker?.worktree
    ? [project.root, join(worker.worktree.top, relative(project.repo?.top ?? "", project.root))]
    : [project.root];
  // Rules that need no settings come first, so that bad settings cannot switch them off.
  const denial =
    denialOf(action, { ...place, forbidden: [] }) ??
    roots
      .map((root) =>
        denialOf(action, {
          ...place,
          root,
          forbidden: forbiddenPaths(readSettings(project.root)),
        }),
      )
      .find(Boolean);
  if (!denial) {
    archivePlans(project, run, action);
    return {};
  }
  return { deny: render("prompts/denied", denial) };
}

/** The task may be to add a hook, and the model can then go on editing it. */
function hooksInstalledBefore(time: number, repo: Repo): string[] {
  const folder = join(commonGitDir(repo), "hooks");
  return (statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder) : [])
    .filter((name) => !name.endsWith(".sample"))
    .map((name) => join(folder, name))
    .filter((path) => lstatSync(path).ctimeMs < time);
}

function archivePlans(project: Project, run: Run, action: Action): void {
  for (const path of pathsWritten(action)) {
    const name = relative(project.root, path);
    if (
      /^(\.\.|\.claude)\//.test(name) ||
      !isPlanFile(name) ||
      !statSync(path, { throwIfNoEntry: false })?.isFile()
    )
      continue;
    copyFileSync(path, project.runFile(run.id, `archive/${Date.now()}/${name}`));
  }
}

function makesCommit(action: Action): boolean {
  return (
    action.kind === "shell" &&
    invocations(action.command, action.cwd, {}).some((call) =>
      COMMITTING.includes(gitCall(call)?.verb ?? ""),
    )
  );
}

function isOutsideSpec(path: string, folder: string): boolean {
  return !path.startsWith("../") && !path.startsWith(`${folder}/`);
}
