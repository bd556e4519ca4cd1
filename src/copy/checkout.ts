import { existsSync, lstatSync, mkdirSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { STACKS } from "../checks/stacks/registry.ts";
import { EXCLUDES } from "../git/capture.ts";
import { git, nulSeparated, type Repo } from "../git/git.ts";
import { removeFolder } from "../lib/files.ts";
import { buildRecordsIn, isCache } from "./folder-kinds.ts";
import { isWithin } from "./relocation.ts";

/** These would have git leave files out, or write to the project's own git directory. */
const PLAIN = ["fsmonitor", "splitIndex", "sparseCheckout", "ignoreStat"].flatMap((key) => [
  "-c",
  `core.${key}=false`,
]);
/** File systems keep a coarser clock than this process does. */
export const CLOCK_SLACK_MS = 20;

/** A folder in which git checks trees out, with its own index. Paths are relative to `top`. */
export class Checkout {
  constructor(
    private readonly repo: Repo,
    readonly top: string,
    private readonly index: string,
  ) {
    mkdirSync(top, { recursive: true });
  }

  /** Removes what checks have left, but for caches and the `carried` paths, which are absolute. */
  tidy(carried: string[]): void {
    const kept = new Set(carried);
    const remove = (path: string) => {
      if (kept.has(path) || isCache(path)) return;
      if (!(lstatSync(path).isDirectory() && carried.some((item) => isWithin(item, path))))
        removeFolder(path);
      else for (const name of readdirSync(path)) remove(join(path, name));
    };
    if (!existsSync(this.index)) return;
    for (const path of this.others()) remove(path);
    for (const record of carried.flatMap(buildRecordsIn)) removeFolder(record);
  }

  /** The absolute paths of the topmost files and folders that the tree lacks. */
  others(): string[] {
    const listed = nulSeparated(this.git(["ls-files", "-z", "--others", "--directory"]));
    return listed.map((path) => resolve(this.top, path));
  }

  /** Writes only the files that differ. Returns the tree's files and links. */
  show(tree: string): { files: string[]; links: string[] } {
    const started = Date.now() - CLOCK_SLACK_MS;
    const parallel = ["-c", "checkout.workers=0"];
    this.git([...parallel, "read-tree", "--reset", "-u", "--no-recurse-submodules", tree]);
    const entries = nulSeparated(this.git(["ls-files", "-z", "--stage"]));
    const withMode = (mode: string) =>
      entries
        .filter((entry) => entry.startsWith(mode))
        .map((entry) => entry.slice(entry.indexOf("\t") + 1));
    const files = withMode("100");
    for (const { copy } of STACKS) copy?.afterCheckout?.(this.top, files, started);
    return { files, links: withMode("120") };
  }

  /** The text files that hold one of `texts`. */
  search(texts: string[]): string[] {
    return nulSeparated(
      this.git(["grep", "-z", "-l", "-I", "-F", "-f", "-"], {
        input: texts.join("\n"),
        allow: [1],
      }),
    );
  }

  /** The tree with the edits since `show` or the last call, new files aside. Undefined if none. */
  takeEdits(): string | undefined {
    const edited = this.git(["diff-files", "-z", "--name-only", "--ignore-submodules"]);
    if (!edited) return undefined;
    this.git(["update-index", "--remove", "-z", "--stdin"], { input: edited });
    return this.git(["write-tree"]);
  }

  /** Git rereads every file that is as new as the index. Writing the index later stops that. */
  settle(): void {
    this.git(["update-index", "-q", "--refresh", "--force-write-index"], { allow: [1] });
  }

  /** New files that nothing ignores. */
  additions(): string[] {
    const excludes = EXCLUDES.map((pattern) => `--exclude=${pattern}`);
    return nulSeparated(
      this.git(["ls-files", "-z", "--others", "--exclude-standard", ...excludes]),
    );
  }

  /** Whether a rule of the tree ignores one of its own files, which hides it from most linters. */
  ignoresOwnFiles(): boolean {
    return (
      this.git(["ls-files", "--cached", "--ignored", "--exclude-per-directory=.gitignore"]) !== ""
    );
  }

  private git(args: string[], options: { input?: string; allow?: number[] } = {}): string {
    return git({ ...this.repo, top: this.top }, [...PLAIN, ...args], {
      ...options,
      env: { GIT_INDEX_FILE: this.index },
    });
  }
}
