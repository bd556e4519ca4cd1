import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { hasCode } from "../errors.ts";
import type { Project } from "./project.ts";

/** A lock is taken over once its holder has not touched it for `stale` ms. Waiting for a landing can take as long as its checks. */
const LOCKS = {
  "state.json": { stale: 5000, waitMs: 30_000 },
  landing: { stale: 30_000, waitMs: Number.POSITIVE_INFINITY },
};
const RETRY_MS = 20;

export async function withLock<T>(project: Project, name: keyof typeof LOCKS, work: () => T | Promise<T>): Promise<T> {
  const folder = project.vault ?? project.home;
  project.prepare();
  mkdirSync(folder, { recursive: true });
  const release = await acquire(join(folder, name), LOCKS[name]);
  try {
    return await work();
  } finally {
    await release();
  }
}

/** Waits only for another holder. The library's own retries would also wait out a full or read-only disk. */
async function acquire(path: string, { stale, waitMs }: { stale: number; waitMs: number }) {
  const { lock } = await import("proper-lockfile");
  for (const deadline = Date.now() + waitMs; ; await Bun.sleep(RETRY_MS)) {
    try {
      return await lock(path, { realpath: false, stale });
    } catch (error) {
      if (!hasCode(error, "ELOCKED") || Date.now() > deadline) throw error;
    }
  }
}
