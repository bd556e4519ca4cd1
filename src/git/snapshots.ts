import { cpSync, existsSync, lstatSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { UserError } from "../errors.ts";
import { fields, findRepo, git, type Repo, trackedAmong } from "./git.ts";
import { commitTree, setRef } from "./merge.ts";

const MAX_UNTRACKED_BYTES = 10 * 2 ** 20;
const MAX_UNTRACKED_FILES = 50_000;
/** Never part of anyone's work, whether or not the project has thought to ignore them. */
const EXCLUDES = [
  ...["pawl/", "worktrees/", "STOP_LOOP", "settings.local.json", "pawl.local.md"].map((name) => `**/.claude/${name}`),
  ...["node_modules", ".venv", "__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".DS_Store"],
  ...["**/target/debug/", "**/target/release/", "**/target/CACHEDIR.TAG", "**/target/.rustc_info.json"],
  // Runners load these by themselves, so no ignore rule may hide one.
  ...[
    "conftest.py",
    "pytest.ini",
    "sitecustomize.py",
    "*_test.go",
    ".mocharc.*",
    "jest.config.*",
    "vitest.config.*",
  ].map((name) => `!${name}`),
];
/** It defines the checks, so it counts even where `.claude` is ignored. */
const ALWAYS_SNAPSHOT = ".claude/project-profile.yaml";
const STATUS_BY_LETTER: Record<string, Change["status"]> = { A: "added", D: "deleted" };

export interface Change {
  /** Relative to the project. */
  path: string;
  status: "added" | "modified" | "deleted";
  mode: string;
  blob: string;
  oldMode: string;
  oldBlob: string;
}

/** A tree's files, by their paths in the project. */
export interface Contents {
  paths: Set<string>;
  read(path: string): string | undefined;
}

/** The working tree's content as git trees, taken without touching the user's index, stash or branch. */
export class Snapshots {
  private readonly folder: string;

  constructor(
    readonly repo: Repo,
    private readonly project: string,
    /** Names the index that snapshots start from, so that a second use does not disturb a live run. */
    private readonly seed = "index",
    /** For a worktree that will be removed: whatever git tracks there is taken, and files of any size. */
    private readonly whole = false,
  ) {
    this.folder = join(repo.gitDir, "pawl");
  }

  /** For a folder outside any repository. */
  static private(project: string, gitDir: string): Snapshots {
    const repo = { top: project, gitDir };
    if (!existsSync(gitDir)) git(repo, ["init", "--quiet", "--template="]);
    return new Snapshots(repo, project);
  }

  /** A run's first tree. Later ones start from its index, so no later ignore rule or index flag can hide an edit. */
  begin(): string {
    return this.withIndex(join(this.repo.gitDir, "index"), (env) => {
      const flagged = fields(git(this.repo, ["ls-files", "-z", "-v"], { env })).filter((entry) =>
        /^[a-zS]/.test(entry),
      );
      const present = flagged.map((entry) => entry.slice(2)).filter((path) => existsSync(join(this.repo.top, path)));
      for (const flag of present.length > 0 ? ["--no-assume-unchanged", "--no-skip-worktree"] : []) {
        git(this.repo, ["update-index", flag, "-z", "--stdin"], { env, input: present.join("\0") });
      }
      this.rememberIgnored(env);
      const tree = this.writeTree(env);
      renameSync(env.GIT_INDEX_FILE, join(this.folder, this.seed));
      return tree;
    });
  }

  /** The id of the content as it is now, committed or not. */
  take(): string {
    const seed = join(this.folder, this.seed);
    return !this.whole && existsSync(seed) && existsSync(this.ignoredList())
      ? this.withIndex(seed, (env) => this.writeTree(env))
      : this.begin();
  }

  diff(from: string, to: string): Change[] {
    if (from === to) return [];
    const raw = git(this.repo, ["diff-tree", "-r", "-z", "--no-renames", from, to]);
    return [...raw.matchAll(/:(\d+) (\d+) (\w+) (\w+) (\w)\0([^\0]+)\0/g)].map(
      ([, oldMode = "", mode = "", oldBlob = "", blob = "", letter = "", path = ""]) => ({
        path: this.inProject(path),
        status: STATUS_BY_LETTER[letter] ?? "modified",
        mode,
        blob,
        oldMode,
        oldBlob,
      }),
    );
  }

  /** Pairs of a deleted path and the added one that git takes to be the same file. */
  renames(from: string, to: string): [from: string, to: string][] {
    const raw = git(this.repo, ["diff-tree", "-r", "-z", "--name-status", "-M40%", "--diff-filter=R", from, to]);
    return [...raw.matchAll(/R\d+\0([^\0]+)\0([^\0]+)\0/g)].map(([, old = "", now = ""]) => [
      this.inProject(old),
      this.inProject(now),
    ]);
  }

  patch(from: string, to: string, paths: string[]): string {
    const patch = git(this.repo, [
      "diff-tree",
      "-r",
      "-p",
      "-M40%",
      from,
      to,
      "--",
      ...paths.map((path) => `:(literal)${this.inRepo(path)}`),
    ]);
    return patch.replace(/^(diff --git|index|similarity index) .*\n/gm, "");
  }

  contents(tree: string): Contents {
    const entries = fields(git(this.repo, ["ls-tree", "-r", "-z", tree])).flatMap((entry) => {
      const [, blob, path] = /^\d+ blob (\w+)\t(.*)$/s.exec(entry) ?? [];
      return blob && path ? [[this.inProject(path), blob] as const] : [];
    });
    const blobs = new Map(entries);
    const read = (path: string) => {
      const blob = blobs.get(path);
      return blob && git(this.repo, ["cat-file", "blob", blob]);
    };
    return { paths: new Set(blobs.keys()), read };
  }

  /** Writes a tree's files into an empty folder, which then stands for the top of the working tree. */
  checkOut(tree: string, folder: string): void {
    this.withIndex(undefined, (env) => {
      git(this.repo, ["read-tree", tree], { env });
      git(this.repo, ["checkout-index", "--all", "--force", `--prefix=${folder}/`], { env });
    });
  }

  /** What is on disk but not in `tree`, relative to the top: ignored files, dependencies, submodules' content. */
  outside(tree: string): string[] {
    return this.withIndex(undefined, (env) => {
      git(this.repo, ["read-tree", tree], { env });
      const others = ["ls-files", "-z", "--others", "--directory", "--exclude=.claude/", "--exclude=__pycache__"];
      return [...fields(git(this.repo, others, { env })).map((path) => path.replace(/\/$/, "")), ...this.submodules()];
    });
  }

  /** The tree that `changes` make of `tree`. No file is touched. */
  apply(tree: string, changes: Pick<Change, "path" | "mode" | "blob">[]): string {
    if (changes.length === 0) return tree;
    return this.withIndex(undefined, (env) => {
      const input = changes.map(({ mode, blob, path }) => `${mode} ${blob}\t${this.inRepo(path)}\0`).join("");
      git(this.repo, ["read-tree", tree], { env });
      git(this.repo, ["update-index", "-z", "--index-info"], { env, input });
      return git(this.repo, ["write-tree"], { env });
    });
  }

  /** Those of `changes` that are to files in the user's index. */
  tracked(changes: Change[]): Change[] {
    const paths = changes.map(({ path }) => this.inRepo(path));
    const tracked = new Set(trackedAmong(this.repo, paths));
    return changes.filter(({ path }) => tracked.has(this.inRepo(path)));
  }

  /** Keeps a tree from garbage collection, as a commit on `refs/pawl/<name>`. */
  keep(name: string, tree: string, parent?: string): string {
    const commit = commitTree(this.repo, tree, `Pawl: ${name}`, parent);
    setRef(this.repo, `refs/pawl/${name}`, commit);
    return commit;
  }

  /** Turns the files of `from` into those of `to`. Git refuses, and changes nothing, if one of them is not as in `from`. */
  move(from: string, to: string): void {
    if (from === to) return;
    this.withIndex(undefined, (env) => {
      git(this.repo, ["read-tree", from], { env });
      git(this.repo, ["update-index", "-q", "--refresh"], { env, allow: [1] });
      git(this.repo, ["read-tree", "-m", "-u", "--no-recurse-submodules", from, to], { env });
    });
  }

  inProject(path: string): string {
    return this.project === this.repo.top ? path : relative(this.project, join(this.repo.top, path));
  }

  inRepo(path: string): string {
    return relative(this.repo.top, resolve(this.project, path));
  }

  private writeTree(env: Record<string, string>): string {
    const excludes = EXCLUDES.map((pattern) => `--exclude=${pattern}`);
    const list = [
      "ls-files",
      "-z",
      "-t",
      "--modified",
      "--others",
      "--exclude-standard",
      `--exclude-from=${this.ignoredList()}`,
      ...excludes,
    ];
    const entries = fields(git(this.repo, list, { env }));
    const tagged = (tag: string) => entries.filter((entry) => entry.startsWith(tag)).map((entry) => entry.slice(2));
    const untracked = tagged("?");
    if (untracked.length > MAX_UNTRACKED_FILES) {
      throw new UserError(
        `${this.repo.top} has ${untracked.length} untracked files, and Pawl snapshots ${MAX_UNTRACKED_FILES} at most. List the generated ones in .gitignore.`,
      );
    }
    const paths = [
      ...new Set(tagged("C")),
      ...[...untracked, this.inRepo(ALWAYS_SNAPSHOT)].filter((path) => this.fits(path)),
    ];
    if (paths.length > 0) {
      const update = ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"];
      git(this.repo, update, { env, input: paths.join("\0") });
    }
    for (const path of this.submodules()) this.noteSubmodule(path, env);
    return git(this.repo, ["write-tree"], { env });
  }

  /** What is ignored at the start stays so. Were a rule dropped, a file such as `.env` would look like the run's work. */
  private rememberIgnored(env: Record<string, string>): void {
    const ignored = fields(
      git(this.repo, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"], { env }),
    );
    // A folder is also listed when all that is in it happens to be ignored. Its files then follow it, and only they count.
    const patterns = ignored
      .filter((path, index) => !path.includes("\n") && !(path.endsWith("/") && ignored[index + 1]?.startsWith(path)))
      .map((path) => `/${path.replace(/[\\*?[ ]/g, "\\$&")}\n`);
    writeFileSync(this.ignoredList(), patterns.join(""));
  }

  private ignoredList(): string {
    return join(this.folder, `${this.seed}.ignored`);
  }

  private submodules(): string[] {
    if (!existsSync(join(this.repo.top, ".gitmodules"))) return [];
    const list = ["config", "-z", "--file", ".gitmodules", "--get-regexp", "\\.path$"];
    return fields(git(this.repo, list, { allow: [1] })).map((entry) => entry.slice(entry.indexOf("\n") + 1));
  }

  /** An edited submodule is entered by the id of its content, since its commit does not show the edit. */
  private noteSubmodule(path: string, env: Record<string, string>): void {
    const folder = join(this.repo.top, path);
    const repo = existsSync(join(folder, ".git")) && findRepo(folder);
    if (!repo) return;
    const content = new Snapshots(repo, folder).begin();
    const [commit, committed] = git(repo, ["rev-parse", "HEAD", "HEAD^{tree}"]).split("\n");
    const entry = `160000,${content === committed ? commit : content},${path}`;
    git(this.repo, ["update-index", "--add", "--cacheinfo", entry], { env });
  }

  /** A listed directory is a nested repository, which is not this project's content. */
  private fits(path: string): boolean {
    const stats = lstatSync(join(this.repo.top, path), { throwIfNoEntry: false });
    return stats !== undefined && !stats.isDirectory() && (this.whole || stats.size <= MAX_UNTRACKED_BYTES);
  }

  withIndex<T>(seed: string | undefined, use: (env: { GIT_INDEX_FILE: string }) => T): T {
    mkdirSync(this.folder, { recursive: true });
    const scratch = mkdtempSync(join(this.folder, "index-"));
    const index = join(scratch, "index");
    try {
      // Git trusts an entry only if it is older than the index file, so the copy must keep its time.
      if (seed && existsSync(seed)) cpSync(seed, index, { preserveTimestamps: true });
      return use({ GIT_INDEX_FILE: index });
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  }
}
