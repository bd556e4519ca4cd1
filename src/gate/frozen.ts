import { posix } from "node:path";
import type { Check } from "../evidence/check.ts";
import { PROFILE_PATH } from "../evidence/detect/profile.ts";
import { type Finding, finding } from "../evidence/finding.ts";
import { configurationOf, mayConfigure } from "../evidence/source/configuration.ts";
import { simpleCommands } from "../shell/commands.ts";
import type { Edit, Edits } from "./edits.ts";

const MENTION = { test: /test|jest|mocha/, lint: /lint|ruff|biome|clippy/, typecheck: /\btsc\b|mypy|pyright/ };
const INTERPRETER = /^(node|bun|deno|tsx|ts-node|python[\d.]*|ruby|perl|php)$/;

/**
 * Edits that change what the baseline's checks mean: their tools' settings, the profile, programs that they run, and
 * existing snapshots. Package scripts and Make rules are compared when the checks are chosen.
 */
export function redefiningEdits(checks: Check[], edits: Edits, hadFolder: (folder: string) => boolean): Finding[] {
  if (checks.length === 0) return [];
  const programs = new Set(checks.flatMap(programsOf));
  const redefines = (edit: Edit) => {
    if (edit.path === PROFILE_PATH || (programs.has(edit.path) && edit.role === "code")) return true;
    if (edit.role === "snapshot") return losesLines(edit, edits.files);
    // Settings in a new folder govern only new files.
    return changesSettings(edit, checks) && (edit.status !== "added" || hadFolder(governedBy(edit.path)));
  };
  return edits.files.filter(redefines).map(({ path }) => finding("redefined", path, edits.patchOf(path)));
}

function changesSettings({ path, before, after }: Edit, checks: Check[]): boolean {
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

/** The programs that judge, such as `node scripts/lint.js`. A build's program, or one given to `--check`, may be the work itself. */
function programsOf(check: Check): string[] {
  if (check.kind === "build") return [];
  return scriptsOf(check)
    .flatMap(simpleCommands)
    .flatMap(([program = "", ...args]) => (INTERPRETER.test(posix.basename(program)) ? args : [program]))
    .map((word) => posix.normalize(word))
    .filter((path) => check.kind !== "custom" || /check|test|lint|verif|valid/i.test(path));
}

function scriptsOf({ command, definition }: Check): string[] {
  return [command, ...Object.values(definition)];
}

function losesLines({ before = "", after, movedTo }: Edit, edits: Edit[]): boolean {
  const kept = Map.groupBy((after ?? edits.find(({ path }) => path === movedTo)?.after ?? "").split("\n"), String);
  return before.split("\n").some((line) => line.trim() !== "" && kept.get(line)?.pop() === undefined);
}
