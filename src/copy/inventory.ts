import {
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  type Stats,
  statSync,
} from "node:fs";
import { basename, dirname, isAbsolute, resolve } from "node:path";
import { fromStacks } from "../checks/stacks/registry.ts";
import { hasCode } from "../lib/errors.ts";
import { holdsDependencies, IN_DEPENDENCIES, isTaggedCache } from "./folder-kinds.ts";
import { isRewritable, isWithin } from "./relocation.ts";

const MAX_BYTES = 500 * 2 ** 20;
const MAX_CACHE_BYTES = 2 * 2 ** 30;
const NEVER_COPIED = /\/\.claude\/(pawl|worktrees)$/;
const BUILD_RULES = fromStacks(({ copy }) => copy?.isBuiltAnew && [copy.isBuiltAnew]);
const isBuiltAnew = (path: string) => BUILD_RULES.some((rule) => rule(path));

export interface Entry {
  path: string;
  stats: Stats;
  /** A folder's content. */
  names?: string[];
  link?: Link;
}

/** `as-is` keeps the link's text. `copy` leads to the copy of `target`, `original` to `target`. */
export interface Link {
  leads: "as-is" | "copy" | "original";
  target: string;
}

/** What must be copied beside the tree: the paths that are added, and all that they link to. */
export class Inventory {
  /** By the path that was asked for or linked to. A folder comes before its content. */
  readonly items = new Map<string, Entry[]>();
  /** Too large to copy. */
  readonly leftOut: string[] = [];

  constructor(
    private readonly top: string,
    /** Another folder whose copy is there already. */
    private readonly copied = top,
  ) {}

  /** The project, and the copied folders outside it whose paths are rewritten in text. */
  get folders(): string[] {
    // There can be thousands of archives, and no text names them by their absolute path.
    const outside = [...this.items.keys()].filter(
      (path) => !isWithin(path, this.top) && isRewritable(path) && !path.endsWith(".zip"),
    );
    return [this.top, ...outside];
  }

  add(path: string, unlimited = holdsDependencies(path)): void {
    if (this.items.has(path) || this.leftOut.includes(path) || isBuiltAnew(path)) return;
    const entries = listed(
      path,
      isWithin(path, this.top),
      unlimited ? Number.POSITIVE_INFINITY : isTaggedCache(path) ? MAX_CACHE_BYTES : MAX_BYTES,
    );
    if (!entries) {
      if (!isTaggedCache(path)) this.leftOut.push(path);
      return;
    }
    this.items.set(path, entries);
    for (const entry of entries) {
      if (entry.stats.isSymbolicLink())
        entry.link = this.follow(entry.path, readlinkSync(entry.path), unlimited);
    }
  }

  /** Decides where a link leads in the copy, so that no check writes through it to an original. */
  follow(path: string, text: string, unlimited = false): Link {
    const named = resolve(dirname(path), text);
    if (isWithin(named, this.top) && isWithin(path, this.top))
      return isAbsolute(text) ? { leads: "copy", target: named } : { leads: "as-is", target: text };
    if (this.covers(named) || !existsSync(named)) return { leads: "copy", target: named };
    const [target, stats] = [realpathSync(named), statSync(named)];
    if (this.covers(target) || isWithin(this.top, target)) return { leads: "copy", target };
    // An environment's interpreter finds its library by its own path.
    const isInterpreter =
      stats.isFile() &&
      basename(dirname(path)).endsWith("bin") &&
      holdsDependencies(dirname(dirname(path)));
    if (isInterpreter || !(stats.isFile() || stats.isDirectory()))
      return { leads: "original", target: named };
    this.add(
      target,
      holdsDependencies(target) || (unlimited && IN_DEPENDENCIES.test(target + path)),
    );
    this.alias(named);
    return { leads: "copy", target };
  }

  /** Adds a second path, through a link, to something that is copied. Text may use either. */
  alias(path: string): void {
    const target = existsSync(path) ? realpathSync(path) : path;
    if (
      this.covers(path) ||
      !this.covers(target) ||
      this.folders.some((folder) => isWithin(folder, path))
    )
      return;
    this.items.set(path, [{ path, stats: statSync(path), link: { leads: "copy", target } }]);
  }

  private covers(path: string): boolean {
    if (path === this.top || path === this.copied || this.items.has(path)) return true;
    return path !== dirname(path) && this.covers(dirname(path));
  }
}

/** Undefined if there are more than `maxBytes`. */
function listed(root: string, skipsWorktrees: boolean, maxBytes: number): Entry[] | undefined {
  const entries: Entry[] = [];
  let bytes = 0;
  const pending = [root];
  for (const path of pending) {
    const entry = NEVER_COPIED.test(path) ? undefined : unlessUnreadable(() => entryAt(path));
    if (!entry || (skipsWorktrees && isWorktree(entry))) continue;
    bytes += entry.stats.size;
    if (bytes > maxBytes) return undefined;
    entries.push(entry);
    for (const name of entry.names ?? []) pending.push(`${path}/${name}`);
  }
  return entries;
}

/** Another checkout that is kept in the project, whose tests a runner would collect. */
function isWorktree({ path, names }: Entry): boolean {
  const pointer = `${path}/.git`;
  if (!names?.includes(".git") || !lstatSync(pointer).isFile()) return false;
  return /\/worktrees\/[^/]+$/.test(readFileSync(pointer, "utf8"));
}

function entryAt(path: string): Entry | undefined {
  const stats = lstatSync(path);
  const isCopied = (name: string) => !isBuiltAnew(`${path}/${name}`);
  if (stats.isDirectory()) return { path, stats, names: readdirSync(path).filter(isCopied) };
  return stats.isFile() || stats.isSymbolicLink() ? { path, stats } : undefined;
}

/** Skips what has just gone or may not be read: a check run by hand could not read it either. */
export function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR", "EACCES", "EPERM")) return undefined;
    throw error;
  }
}
