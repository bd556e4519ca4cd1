import { posix } from "node:path";
import { isManifest } from "../source/configuration/manifests.ts";
import type { Edit } from "./edits.ts";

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

export function isIn(folders: string[], path: string): boolean {
  return folders.some((folder) => path.startsWith(`${folder}/`));
}
