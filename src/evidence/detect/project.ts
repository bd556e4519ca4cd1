import { CHECK_KINDS, type Check } from "../check.ts";
import { detectCargo } from "./cargo.ts";
import { definitionOf } from "./definition/define.ts";
import type { Candidate } from "./ecosystem.ts";
import { type Folder, openFolder } from "./folder.ts";
import { detectGo } from "./go.ts";
import { detectGradle } from "./gradle.ts";
import { detectMake } from "./make.ts";
import { detectMaven } from "./maven.ts";
import { detectNode } from "./node.ts";
import { PROFILE_PATH, type Profile, readProfile } from "./profile.ts";
import { detectPython } from "./python.ts";

const DETECTORS = [detectNode, detectPython, detectCargo, detectGo, detectMaven, detectGradle];

/** The project's checks in running order: the `--check` commands if any, else the profile over what is detected. */
export function detectProject(root: string, flagChecks: string[]): { stack: string[]; checks: Check[] } {
  const folder = openFolder(root);
  const { stack, candidates } = detect(folder);
  const checks =
    flagChecks.length > 0
      ? flagChecks.map((command, index) =>
          defined(folder, { id: `check-${index + 1}`, kind: "custom", command }, "flag"),
        )
      : applyProfile(folder, candidates, readProfile(root));
  return { stack, checks };
}

/** What a command stands for: the package scripts, Make rules and shell scripts that it reaches. */
export function defineCommand(root: string, command: string): Record<string, string> {
  return definitionOf(openFolder(root), command);
}

function detect(folder: Folder): { stack: string[]; candidates: Candidate[] } {
  const ecosystems = DETECTORS.flatMap((detector) => detector(folder) ?? []);
  const native = ecosystems.flatMap(({ checks }) => checks);
  const make = detectMake(folder);
  // A Make target usually wraps the native command, so it only fills a gap.
  const fillers = make?.checks.filter(({ kind }) => !native.some((check) => check.kind === kind)) ?? [];
  return {
    stack: [...ecosystems.flatMap(({ stack }) => stack), ...(make?.stack ?? [])],
    candidates: [...native, ...fillers],
  };
}

function applyProfile(folder: Folder, candidates: Candidate[], { commands }: Profile): Check[] {
  const checks = CHECK_KINDS.flatMap((kind) => {
    const command = kind === "custom" ? undefined : commands[kind];
    if (command === null) return [];
    if (command === undefined) {
      return candidates.filter((check) => check.kind === kind).map((check) => defined(folder, check, "detected"));
    }
    return [withProfileEntry(folder, defined(folder, { id: kind, kind, command }, "profile"), kind, command)];
  });
  const fastCommand = commands.test_fast;
  const test = checks.find(({ kind }) => kind === "test");
  return checks.map((check) =>
    check === test && fastCommand
      ? withProfileEntry(folder, { ...check, fastCommand }, "test_fast", fastCommand)
      : check,
  );
}

function defined(folder: Folder, candidate: Candidate, source: Check["source"]): Check {
  return { ...candidate, source, definition: definitionOf(folder, candidate.command) };
}

function withProfileEntry(folder: Folder, check: Check, name: string, command: string): Check {
  const entry = { [`${PROFILE_PATH}#commands.${name}`]: command };
  return { ...check, definition: { ...check.definition, ...entry, ...definitionOf(folder, command) } };
}
