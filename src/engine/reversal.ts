import { SUBMODULE_MODE } from "../git/capture.ts";
import type { Snapshots } from "../git/snapshots.ts";
import type { Engine } from "./engine.ts";

/** Takes the files back from `now` to an `earlier` tree, and returns their paths. No snapshot holds a submodule's files. */
export function reverse({ store }: Engine, snapshots: Snapshots, now: string, earlier: string): string[] {
  snapshots.move(now, earlier);
  const changes = snapshots.diff(now, earlier);
  const submodules = changes.filter(({ oldMode }) => oldMode === SUBMODULE_MODE);
  for (const { path } of submodules) store.notices.add(`The submodule ${path} has changed, and is left as it is.`);
  return changes.filter((change) => !submodules.includes(change)).map(({ path }) => path);
}
