import { posix } from "node:path";
import { type Check, scriptsOf } from "../checks/check.ts";
import { loosensCi } from "../checks/detect/ci-changes.ts";
import { lowersLimitBesideCi } from "../checks/detect/limits-beside-ci.ts";
import { PROFILE_PATH } from "../checks/profile.ts";
import type { Contents } from "../git/trees.ts";
import { losesLines } from "../lib/text.ts";
import { listedSources, testSourcesIn } from "../source/configuration/cmake-tests.ts";
import { onlyTightens } from "../source/configuration/stricter.ts";
import { configurationOf, mayConfigure } from "../source/configuration.ts";
import { checkProgramsOf } from "./check-programs.ts";
import type { Edit, Edits } from "./edits.ts";
import { type Finding, finding } from "./finding.ts";
import { deletedPackages, governsOldFiles, isIn } from "./settings-reach.ts";

/** These name the product's own files too, so what they name is not followed. */
const MANIFEST = /(package\.json|pyproject\.toml|Cargo\.toml|setup\.cfg|pom\.xml)$/;
const MAX_SETTINGS_FILES = 100;
const COMPUTES_NAMES = /\bGLOB|\}\w*\.c/;
const MENTION = {
  test: /test|jest|mocha|\b(?:c8|nyc|coverage)\b/,
  lint: /lint|ruff|biome|clippy/,
  typecheck: /\btsc\b|mypy|pyright/,
};

/**
 * Edits that change what the baseline's checks mean: tools' settings, the profile, programs that
 * the checks run, CI's demands and existing snapshots. They count even if the checks pass without
 * them. Package scripts and Make rules are compared in `selectChecks`.
 */
export function redefiningEdits(
  checks: Check[],
  edits: Edits,
  readBaseline: () => Contents,
): Finding[] {
  // Only an existing file can be a check's program or a snapshot.
  if (
    checks.length === 0 ||
    edits.files.every(
      ({ path, status }) => status === "added" && path !== PROFILE_PATH && !mayConfigure(path),
    )
  )
    return [];
  const baseline = readBaseline();
  const settings = [...baseline.paths]
    .filter((path) => mayConfigure(path) && !MANIFEST.test(path))
    .slice(0, MAX_SETTINGS_FILES);
  const inUse = settings.filter((path) =>
    changesSettings({ path, after: baseline.read(path) }, checks),
  );
  const checkPrograms = checkProgramsOf(checks, inUse, baseline);
  const deleted = deletedPackages(edits.files, baseline.paths);
  const redefines = (edit: Edit) => {
    if (
      edit.path === PROFILE_PATH ||
      (checkPrograms.has(edit.path) && edit.role === "code" && !mayConfigure(edit.path))
    )
      return true;
    const after = edit.after ?? edits.files.find(({ path }) => path === edit.movedTo)?.after;
    if (loosensCi(edit.path, edit.before, edit.after, edits.files)) return true;
    if (lowersLimitBesideCi(edit, checks)) return true;
    if (unlistsTests(edit, edits.files)) return true;
    if (edit.role === "snapshot") return losesLines(edit.before ?? "", after ?? "");
    return (
      changesSettings(edit, checks) &&
      !(edit.before && edit.after && onlyTightens(edit.path, edit.before, edit.after)) &&
      governsOldFiles(edit, baseline.paths) &&
      !isIn(deleted, edit.path)
    );
  };
  return edits.files
    .filter(redefines)
    .map(({ path }) => finding("redefined", path, edits.patchOf(path)));
}

/**
 * Whether a CMake file no longer builds a test's source. CTest sees only whole programs, so none of
 * its tests need go missing. A file that was deleted, moved or may be globbed is judged elsewhere.
 */
function unlistsTests({ path, before, after }: Edit, edits: Edit[]): boolean {
  const listed = testSourcesIn(path, before);
  if (listed.length === 0 || COMPUTES_NAMES.test(after ?? "")) return false;
  const accountedFor = edits.flatMap((edit) =>
    edit.status === "deleted" ? posix.basename(edit.path) : listedSources(edit.path, edit.after),
  );
  return listed.some((name) => !accountedFor.includes(name));
}

export function changesSettings(
  { path, before, after }: Pick<Edit, "path" | "before" | "after">,
  checks: Check[],
): boolean {
  if (!mayConfigure(path)) return false;
  const [old, now] = [before, after].map((text) =>
    text === undefined ? [] : configurationOf(path, text),
  );
  return (["test", "lint", "typecheck"] as const).some((tool) => {
    const [was, is] = [old, now].map((parts) =>
      JSON.stringify(parts?.filter((part) => part.tool === tool)),
    );
    const uses = (check: Check) =>
      check.kind === tool || MENTION[tool].test(scriptsOf(check).join("\n"));
    return was !== is && checks.some(uses);
  });
}
