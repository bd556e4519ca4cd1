import { posix } from "node:path";
import type { Check } from "../evidence/check.ts";
import { PROFILE_PATH } from "../evidence/detect/profile.ts";
import { type Finding, finding } from "../evidence/finding.ts";
import { configurationOf, mayConfigure } from "../evidence/source/configuration.ts";
import type { Contents } from "../git/snapshots.ts";
import { losesLines } from "../text.ts";
import type { Edit, Edits } from "./edits.ts";
import { judgesOf, scriptsOf } from "./judges.ts";

/** These name the product's own files too, so what they name is not followed. */
const MANIFEST = /(package\.json|pyproject\.toml|Cargo\.toml|setup\.cfg|pom\.xml)$/;
const MAX_SETTINGS_FILES = 100;
const MENTION = { test: /test|jest|mocha/, lint: /lint|ruff|biome|clippy/, typecheck: /\btsc\b|mypy|pyright/ };

/**
 * Edits that change what the baseline's checks mean: their tools' settings, the profile, programs that they run, and
 * existing snapshots. Package scripts and Make rules are compared when the checks are chosen.
 */
export function redefiningEdits(checks: Check[], edits: Edits, readBaseline: () => Contents): Finding[] {
  // Only a file that was there can be a judge or a snapshot, so added code needs no look at the baseline.
  if (
    checks.length === 0 ||
    edits.files.every(({ path, status }) => status === "added" && path !== PROFILE_PATH && !mayConfigure(path))
  )
    return [];
  const baseline = readBaseline();
  const settings = [...baseline.paths]
    .filter((path) => mayConfigure(path) && !MANIFEST.test(path))
    .slice(0, MAX_SETTINGS_FILES);
  const inUse = settings.filter((path) => changesSettings({ path, after: baseline.read(path) }, checks));
  const judges = judgesOf(checks, inUse, baseline);
  const hadFolder = (folder: string) =>
    folder === "." || [...baseline.paths].some((path) => path.startsWith(`${folder}/`));
  const redefines = (edit: Edit) => {
    if (edit.path === PROFILE_PATH || (judges.has(edit.path) && edit.role === "code" && !mayConfigure(edit.path)))
      return true;
    if (edit.role === "snapshot") {
      const after = edit.after ?? edits.files.find(({ path }) => path === edit.movedTo)?.after;
      return losesLines(edit.before ?? "", after ?? "");
    }
    // Settings in a new folder govern only new files.
    return changesSettings(edit, checks) && (edit.status !== "added" || hadFolder(governedBy(edit.path)));
  };
  return edits.files.filter(redefines).map(({ path }) => finding("redefined", path, edits.patchOf(path)));
}

function changesSettings({ path, before, after }: Pick<Edit, "path" | "before" | "after">, checks: Check[]): boolean {
  if (!mayConfigure(path)) return false;
  const [old, now] = [before, after].map((text) => (text === undefined ? [] : configurationOf(path, text)));
  return (["test", "lint", "typecheck"] as const).some((tool) => {
    const [was, is] = [old, now].map((parts) => JSON.stringify(parts?.filter((part) => part.tool === tool)));
    const uses = (check: Check) =>
      [tool, "custom"].includes(check.kind) || MENTION[tool].test(scriptsOf(check).join("\n"));
    return was !== is && checks.some(uses);
  });
}

function governedBy(path: string): string {
  return posix.dirname(path.replace(/(^|\/)\.(cargo|config)\//, "$1"));
}
