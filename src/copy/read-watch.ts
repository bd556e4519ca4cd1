import { type BigIntStats, constants, copyFileSync, lstatSync } from "node:fs";
import { join } from "node:path";
import { removeFolder } from "../lib/files.ts";
import { makeTemporary } from "../lib/temporary.ts";
import { unlessUnreadable } from "./inventory.ts";

const LONG_AGO = "200001010000";
/** Each watched file is copied once, and a larger one is hardly settings. */
const MAX_BYTES = 2 ** 20;

/** Tells by access times which of a copy's files nothing has read. In doubt, a file was read. */
export class ReadWatch {
  unread: string[];

  /**
   * `paths` are relative to `root`. Only those written `since` are watched: a tool may have an
   * older one in its cache, and so obey it without reading it.
   */
  constructor(
    private readonly root: string,
    paths: string[],
    since: number,
  ) {
    const fresh = paths.filter((path) => {
      const stats = this.statsOf(path);
      // An empty file needs no read.
      return stats?.isFile() && stats.size > 0 && stats.size <= MAX_BYTES && stats.mtimeMs >= since;
    });
    this.unread = fresh.length > 0 ? this.showingReads(fresh) : [];
  }

  /** Only what `work` reads counts, since git reads the files too. */
  async during<T>(work: () => Promise<T>): Promise<T> {
    const isUntouched = this.reset(this.unread);
    const result = await work();
    this.unread = this.unread.filter(isUntouched);
    return result;
  }

  /** A file system may keep no access times, or none for a clone. */
  private showingReads(paths: string[]): string[] {
    const isUntouched = this.reset(paths);
    const folder = makeTemporary("scratch");
    try {
      for (const [index, path] of paths.entries())
        copyFileSync(join(this.root, path), join(folder, `${index}`), constants.COPYFILE_FICLONE);
      return paths.filter((path) => !isUntouched(path));
    } finally {
      removeFolder(folder);
    }
  }

  /** Ages the files' access times. Returns a test of whether a file is still as this left it. */
  private reset(paths: string[]): (path: string) => boolean {
    const files = paths.map((path) => join(this.root, path));
    // `utimes` would round the mtime, and make compares those.
    const isReset =
      files.length > 0 && Bun.spawnSync(["touch", "-a", "-c", "-t", LONG_AGO, ...files]).success;
    const marks = new Map(isReset ? paths.map((path) => [path, this.statsOf(path)]) : []);
    return (path) => {
      const [then, now] = [marks.get(path), this.statsOf(path)];
      return then !== undefined && then.atimeNs === now?.atimeNs && then.ctimeNs === now.ctimeNs;
    };
  }

  private statsOf(path: string): BigIntStats | undefined {
    return unlessUnreadable(() => lstatSync(join(this.root, path), { bigint: true }));
  }
}
