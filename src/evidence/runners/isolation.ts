import { join, posix } from "node:path";
import { openFolder, pathsUnder } from "../detect/folder.ts";

const PYTHON_MANIFESTS = ["pyproject.toml", "setup.py", "setup.cfg"];

/** A PYTHONPATH on which the copy at `root` comes before an editable install of `original`. */
export function replayPythonPath(root: string, original: string, inherited: string[]): string[] {
  const folder = openFolder(root);
  const manifests = pathsUnder(folder, ".", 3).filter((path) => PYTHON_MANIFESTS.includes(posix.basename(path)));
  const sources = [...new Set(manifests.map(posix.dirname))].map((project) => {
    const src = posix.join(project, "src");
    // A `src` that is itself a package, or that holds another language, leaves the layout flat.
    const isSourceRoot = !folder.has(`${src}/__init__.py`) && pathsUnder(folder, src, 3).some((p) => p.endsWith(".py"));
    return join(root, isSourceRoot ? src : project);
  });
  const inCopy = (path: string) => (`${path}/`.startsWith(`${original}/`) ? root + path.slice(original.length) : path);
  return [...inherited.map(inCopy), ...sources];
}

/** With a shared target folder, each tree would run the other's binaries. */
export function replayCargoFolders(scratch: string): Record<string, string> {
  const target = join(scratch, "target");
  return { CARGO_TARGET_DIR: target, CARGO_BUILD_BUILD_DIR: target };
}
