import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { combined } from "../checks/pattern.ts";
import { fromStacks } from "../checks/stacks/registry.ts";
import { lstatIfPresent } from "../lib/files.ts";

const DEPENDENCY_FOLDERS = fromStacks(({ copy }) => copy?.dependencyFolders);
const DEPENDENCY_MARKERS = fromStacks(({ copy }) => copy?.dependencyMarkers);
const BUILD_RECORDS = fromStacks(({ copy }) => copy?.buildRecords);
const SEGMENT = { before: "/", after: "(?:/|$)" };

export const IN_DEPENDENCIES = combined(DEPENDENCY_FOLDERS, SEGMENT);
export const INSTALLED_CODE = combined(fromStacks(({ copy }) => copy?.installedCode));
export const IN_KNOWN_CACHE = combined(
  fromStacks(({ copy }) => copy?.caches),
  SEGMENT,
);

/** Whether packages are installed in the folder, as in `node_modules` or a virtual environment. */
export function holdsDependencies(folder: string): boolean {
  return (
    DEPENDENCY_FOLDERS.includes(basename(folder)) ||
    DEPENDENCY_MARKERS.some((name) => existsSync(join(folder, name)))
  );
}

/** A folder that a tool has marked as its cache, and keeps valid itself. */
export function isTaggedCache(folder: string): boolean {
  return existsSync(join(folder, "CACHEDIR.TAG")) && !holdsDependencies(folder);
}

export function isCache(folder: string): boolean {
  return IN_KNOWN_CACHE.test(folder) || isTaggedCache(folder);
}

/** A build that finds these out of step with its outputs leaves old outputs as they are. */
export function buildRecordsIn(folder: string): string[] {
  if (!holdsDependencies(folder) || !lstatIfPresent(folder)?.isDirectory()) return [];
  return BUILD_RECORDS.filter((glob) =>
    lstatIfPresent(join(folder, glob.slice(0, glob.indexOf("/"))))?.isDirectory(),
  ).flatMap((glob) => [...new Bun.Glob(glob).scanSync({ cwd: folder, dot: true, absolute: true })]);
}
