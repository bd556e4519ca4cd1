import { posix } from "node:path";
import { git, literalPath } from "../git/git.ts";
import type { Snapshots } from "../git/snapshots.ts";
import { isSource } from "../source/language.ts";

const SEARCH = [
  "grep",
  "-z",
  "-I",
  "-F",
  "-w",
  "--no-color",
  "--no-line-number",
  "--no-column",
  "-f",
  "-",
];
/** What an import leaves out. */
const IMPLIED_EXTENSION = /(?<=.{3})\.(?:[cm]?[jt]s|json)$/;

/** More could overflow the command line, so the whole tree is searched instead. */
const MAX_PATHSPECS = 500;

/**
 * Searches a tree once, and returns a function from one of `paths` to the other files that name it.
 * A folder's path ends in a slash. `among` names the only files that matter, and others may then go
 * unread.
 */
export function mentionsIn(
  tree: string,
  paths: string[],
  snapshots: Snapshots,
  among?: string[],
): (path: string) => string[] {
  if (paths.length === 0 || among?.length === 0) return () => [];
  const searched = among && among.length <= MAX_PATHSPECS ? among : [];
  const pathspecs = searched.map((path) => literalPath(snapshots.inRepo(path)));
  const stems = new Set(paths.map((path) => posix.basename(path).replace(IMPLIED_EXTENSION, "")));
  const found = git(snapshots.repo, [...SEARCH, tree, "--", ...pathspecs], {
    input: [...stems].join("\n"),
    allow: [1],
  });
  const lines = found.split("\n").map((line) => line.slice(tree.length + 1).split("\0"));
  return (path) => {
    const name = posix.basename(path);
    const [whole, stem] = [name, name.replace(IMPLIED_EXTENSION, "")].map(RegExp.escape);
    const inText = new RegExp(`(?<![\\w.-])${whole}(?![\\w-])|/${stem}["'\`]`);
    // In code only a string counts, since a comment may speak of anything.
    const end = path.endsWith("/") ? `["'\`/]` : `["'\`]`;
    const inCode = new RegExp(`["'\`/]${whole}${end}|/${stem}["'\`]|go:embed.*${whole}`);
    const naming = lines.filter(([file = "", text = ""]) =>
      (isSource(file) && !file.endsWith(".sh") ? inCode : inText).test(text),
    );
    return [...new Set(naming.map(([file = ""]) => snapshots.inProject(file)))].filter(
      (file) => file !== path,
    );
  };
}
