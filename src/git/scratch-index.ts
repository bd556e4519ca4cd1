import { cpSync, existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { makeTemporary } from "../temporary.ts";
import type { Repo } from "./git.ts";

export function indexFolder({ gitDir }: Repo): string {
  return join(gitDir, "pawl");
}

/** Lends an index that is not the user's: a copy of `seed`, or else an empty one. */
export function withIndex<T>(repo: Repo, seed: string | undefined, use: (env: { GIT_INDEX_FILE: string }) => T): T {
  mkdirSync(indexFolder(repo), { recursive: true });
  const scratch = makeTemporary("index", indexFolder(repo));
  const index = join(scratch, "index");
  try {
    // Git trusts an entry only if it is older than the index file, so the copy must keep its time.
    if (seed && existsSync(seed)) cpSync(seed, index, { preserveTimestamps: true });
    return use({ GIT_INDEX_FILE: index });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
