import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Project } from "./project.ts";

/** A lock is taken over once its holder has not touched it for `stale` ms. Waiting for a landing can take as long as its checks. */
const LOCKS = {
  "state.json": { stale: 5000, retries: { retries: 600, factor: 1.3, minTimeout: 5, maxTimeout: 50 } },
  landing: { stale: 30_000, retries: { forever: true, retries: 1, minTimeout: 30, maxTimeout: 30 } },
};

export async function withLock<T>(project: Project, name: keyof typeof LOCKS, work: () => T | Promise<T>): Promise<T> {
  const folder = project.vault ?? project.home;
  project.prepare();
  mkdirSync(folder, { recursive: true });
  const { lock } = await import("proper-lockfile");
  const release = await lock(join(folder, name), { realpath: false, ...LOCKS[name] });
  try {
    return await work();
  } finally {
    await release();
  }
}
