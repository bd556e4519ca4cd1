import { readdirSync, type Stats, statSync } from "node:fs";
import { join, posix } from "node:path";
import { hasCode } from "../../errors.ts";
import { readText } from "../../store/files.ts";

/** A read-only view of a project. Paths are relative to its root. */
export interface Folder {
  has(path: string): boolean;
  /** Undefined unless the path is a file. */
  read(path: string): string | undefined;
  /** Sorted names; empty unless the path is a directory. */
  list(path: string): string[];
}

export function openFolder(root: string): Folder {
  const at = (path: string) => join(root, path);
  return {
    has: (path) => statOf(at(path)) !== undefined,
    read: (path) => (statOf(at(path))?.isFile() ? readText(at(path)) : undefined),
    list: (path) => (statOf(at(path))?.isDirectory() ? readdirSync(at(path)).sort() : []),
  };
}

/** Every path below `dir` down to `depth` levels, leaving out hidden folders and installed packages. */
export function pathsUnder(folder: Folder, dir: string, depth: number): string[] {
  if (depth === 0) return [];
  return folder
    .list(dir)
    .filter((name) => !name.startsWith(".") && name !== "node_modules")
    .map((name) => posix.join(dir, name))
    .flatMap((path) => [path, ...pathsUnder(folder, path, depth - 1)]);
}

/** Where `path` leads from `dir`, or undefined if that is outside the project. */
export function within(dir: string, path: string): string | undefined {
  const joined = posix.join(dir, path, ".");
  return posix.isAbsolute(path) || joined.split("/")[0] === ".." ? undefined : joined;
}

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR", "ENAMETOOLONG", "ELOOP")) return undefined;
    throw error;
  }
}
