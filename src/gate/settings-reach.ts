import { posix } from "node:path";
import { type Check, scriptsOf } from "../checks/check.ts";
import type { Snapshots } from "../git/snapshots.ts";
import { isManifest, listsDependencies } from "../source/configuration/manifests.ts";
import { checkProgramsOf } from "./check-programs.ts";
import type { Edit } from "./edits.ts";
import { mentionsIn } from "./mentions.ts";
import { accusers, rootsAmong } from "./settings-suspects.ts";

/** Settings in a new folder govern only new files. */
export function governsOldFiles({ path, status }: Edit, baseline: Set<string>): boolean {
  const folder = posix.dirname(path.replace(/(^|\/)\.[^/]+\/.*/, "$1settings"));
  return (
    status !== "added" || folder === "." || baseline.values().some((old) => isIn([folder], old))
  );
}

/** The folders of packages that were deleted whole, whose settings have nothing left to govern. */
export function deletedPackages(edits: Edit[], baseline: Set<string>): string[] {
  const isGone = ({ status, movedTo }: Edit) => status === "deleted" && !movedTo;
  return edits
    .filter((edit) => isGone(edit) && isManifest(edit.path) && edit.path.includes("/"))
    .map(({ path }) => posix.dirname(path))
    .filter((folder) => {
      const inside = edits.filter(({ path }) => isIn([folder], path));
      const before = [...baseline].filter((path) => isIn([folder], path));
      return inside.every(isGone) && inside.length === before.length;
    });
}

/**
 * The edits but for deleted packages that no check's command, and no setting outside them, named in
 * the tree `base`. To be listed as a member or a dependency is not to be obeyed.
 */
export function withoutForgottenPackages(
  edits: Edit[],
  checks: Check[],
  base: string,
  snapshots: Snapshots,
): Edit[] {
  if (!edits.some(({ status, path }) => status === "deleted" && isManifest(path))) return edits;
  const baseline = snapshots.contents(base);
  const { paths } = baseline;
  const deleted = deletedPackages(edits, paths);
  if (deleted.length === 0) return edits;
  const checkPrograms = checkProgramsOf(checks, [], baseline);
  const settings = accusers({ paths, roots: rootsAmong(paths), checkPrograms }).filter(
    (path) => !isIn(deleted, path) && !isManifest(path) && !listsDependencies(path),
  );
  const folders = deleted.map((folder) => `${folder}/`);
  const naming = mentionsIn(base, folders, snapshots, settings);
  const scripts = checks.flatMap(scriptsOf).join("\n");
  const forgotten = deleted.filter(
    (folder) =>
      !scripts.includes(folder) && !naming(`${folder}/`).some((file) => settings.includes(file)),
  );
  return edits.filter(({ path }) => !isIn(forgotten, path));
}

export function isIn(folders: string[], path: string): boolean {
  return folders.some((folder) => path.startsWith(`${folder}/`));
}
