import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  type Stats,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";
import { lstatIfPresent, removeFolder } from "../lib/files.ts";
import { buildRecordsIn, holdsDependencies, isCache } from "./folder-kinds.ts";
import { unlessUnreadable } from "./inventory.ts";

/** Only so much is held in memory. Files near the top, where tests keep their data, come first. */
const MOST = { files: 2000, bytes: 2 ** 25 };

interface Saved {
  stats: Stats;
  /** A file's bytes, or a link's target. */
  content?: Buffer;
}

/** The files that a copy holds beside its tree, as they were at one time. */
export class Extras {
  private readonly saved = new Map<string, Saved>();

  /** `list` gives the absolute paths of the topmost files and folders that the tree lacks. */
  constructor(private readonly list: () => string[]) {
    const room = { ...MOST };
    for (const [path, stats] of allBelow(list())) {
      const fits = room.files > 0 && stats.size <= room.bytes;
      const content = fits ? unlessUnreadable(() => contentOf(path, stats)) : undefined;
      room.files -= content ? 1 : 0;
      room.bytes -= content?.length ?? 0;
      this.saved.set(path, { stats, content });
    }
  }

  /** Removes what was added since, and puts back what was changed or removed, if it was held. */
  restore(): void {
    for (const path of allBelow(this.list()).keys()) if (!this.saved.has(path)) removeFolder(path);
    // Folders come before what they hold, so nothing is written through a link in place of one.
    for (const [path, saved] of this.saved) {
      if (isSame(saved.stats, lstatIfPresent(path))) continue;
      if (saved.content || saved.stats.isDirectory()) unlessUnreadable(() => putBack(path, saved));
    }
  }
}

/** Breadth first. Installed packages are too many to go through, and caches stay valid. */
function allBelow(tops: string[]): Map<string, Stats> {
  const found = new Map<string, Stats>();
  const queue = [...tops];
  for (const path of queue) {
    const stats = lstatIfPresent(path);
    if (!stats) continue;
    if (stats.isDirectory() && isLeftAlone(path)) {
      queue.push(...buildRecordsIn(path));
      continue;
    }
    found.set(path, stats);
    const names = stats.isDirectory() ? unlessUnreadable(() => readdirSync(path)) : [];
    for (const name of names ?? []) queue.push(join(path, name));
  }
  return found;
}

function isLeftAlone(folder: string): boolean {
  return basename(folder) === "__pycache__" || isCache(folder) || holdsDependencies(folder);
}

function contentOf(path: string, stats: Stats): Buffer | undefined {
  if (stats.isSymbolicLink()) return readlinkSync(path, "buffer");
  return stats.isFile() ? readFileSync(path) : undefined;
}

function isSame(then: Stats, now: Stats | undefined): boolean {
  if (then.isDirectory()) return now?.isDirectory() === true;
  return then.ctimeMs === now?.ctimeMs && then.size === now.size && then.ino === now.ino;
}

function putBack(path: string, saved: Saved): void {
  const { stats, content } = saved;
  removeFolder(path);
  if (!content) mkdirSync(path);
  else if (stats.isSymbolicLink()) symlinkSync(content, path);
  else {
    writeFileSync(path, content);
    chmodSync(path, stats.mode);
    utimesSync(path, stats.atimeMs / 1000, stats.mtimeMs / 1000);
  }
  saved.stats = lstatIfPresent(path) ?? stats;
}
