import { realpathSync } from "node:fs";
import { posix, relative } from "node:path";
import { findRepo, git, nulSeparated } from "../../git/git.ts";
import { type Folder, subfolders } from "../folder.ts";
import { combined } from "../pattern.ts";
import { fromStacks } from "../stacks/registry.ts";

const MANIFESTS = new Set(fromStacks(({ manifests }) => manifests));
/** Folders that hold packages which are not the product. */
const NOT_THE_PRODUCT = combined(
  [
    /(?:.*[-_])?(?:examples?|samples?|demos?|fixtures?|templates?|tests?|e2e|bench(?:es|marks?)?)/,
    /_.*|testdata|testing|spec|fuzz|playgrounds?|sandbox|docs?|archived?|te?mp|android|ios/,
    /vendored|third[-_]?party|3rdparty|extern(?:al)?|deps/,
  ],
  { before: "^", after: "$", flags: "i" },
);
/** Among a project's packages, such a name is as likely to say what the package is about. */
const MAY_BE_A_TOPIC = /^(?:.+[-_]templates?|sandbox|spec|archive|testing)$/;
const PACKAGES = /^(?:packages|services|apps|libs|crates)$/;
const UNFIT_FOR_CD = /^-|[\n\\]/;

export function manifestsIn(project: Folder, dir: string): string[] {
  return project.list(dir).filter((name) => MANIFESTS.has(name));
}

/** The folders that may be packages, nearest first. With `anyAtTop`, top folders all count. */
export function packageFolders(project: Folder, anyAtTop: boolean): string[] {
  const hasManifest = (dir: string) => manifestsIn(project, dir).length > 0;
  const mayHoldOne = (name: string, parent: string) =>
    (!NOT_THE_PRODUCT.test(name) || (PACKAGES.test(parent) && MAY_BE_A_TOPIC.test(name))) &&
    !UNFIT_FOR_CD.test(name) &&
    !(name === "src" && parent !== "." && hasManifest(parent));
  return subfolders(project, mayHoldOne).filter(
    (dir) => (anyAtTop && !dir.includes("/")) || hasManifest(dir),
  );
}

/** Those of the project's folders that git does not ignore. Outside a repository, all of them. */
export function withoutIgnored(root: string, dirs: string[]): string[] {
  const repo = dirs.length > 0 ? findRepo(root) : undefined;
  if (!repo) return dirs;
  const prefix = relative(repo.top, realpathSync(root));
  const fromTop = (dir: string) => `./${posix.join(prefix, dir)}`;
  // Without the index, which is slow to read in a large project.
  const input = [".", ...dirs].map(fromTop).join("\0");
  const ignored = new Set(
    nulSeparated(git(repo, ["check-ignore", "--no-index", "-z", "--stdin"], { input, allow: [1] })),
  );
  // A project that is itself ignored is no part of the repository around it.
  return prefix && ignored.has(fromTop("."))
    ? dirs
    : dirs.filter((dir) => !ignored.has(fromTop(dir)));
}
