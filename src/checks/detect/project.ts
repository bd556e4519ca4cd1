import { CHECK_KINDS, type Check } from "../check.ts";
import { enforcedSteps, type TracedStep } from "../ci/steps.ts";
import { definitionOf } from "../commands/definition.ts";
import { type Folder, openFolder } from "../folder.ts";
import { PROFILE_PATH, type Profile, readProfile } from "../profile.ts";
import type { Candidate } from "../stack.ts";
import { checksIn } from "./folder-checks.ts";
import { suitesLeftToCi } from "./left-to-ci.ts";
import { packageChecks } from "./package-checks.ts";
import { packageFolders, withoutIgnored } from "./package-folders.ts";

/** The checks in running order: the `--check` commands, or else the profile over detection. */
export function detectProject(
  root: string,
  flagChecks: string[],
): { stack: string[]; checks: Check[]; leftToCi: string[] } {
  const folder = openFolder(root);
  const ci = enforcedSteps(folder);
  const { stack, candidates } = detect(root, folder, ci);
  const checks =
    flagChecks.length > 0
      ? flagChecks.map((command, index) =>
          defined(folder, { id: `check-${index + 1}`, kind: "custom", command }, "flag"),
        )
      : applyProfile(folder, candidates, readProfile(root));
  return { stack, checks, leftToCi: suitesLeftToCi(ci, checks) };
}

/** Adds the `--until` commands. One that is a check already becomes a goal in its place. */
export function withGoals(root: string, checks: Check[], until: string[] = []): Check[] {
  const folder = openFolder(root);
  const goals = [...new Set(until)].map((command, index) => {
    const same = checks.find((check) => check.command === command && check.source !== "profile");
    const { id = `until-${index + 1}`, kind = "custom" } = same ?? {};
    return defined(folder, { id, kind, command }, "until");
  });
  return [...checks.filter(({ id }) => goals.every((goal) => goal.id !== id)), ...goals];
}

/** What a command stands for: the tasks and shell scripts that it reaches. */
export function defineCommand(root: string, command: string): Record<string, string> {
  return definitionOf(openFolder(root), command);
}

function detect(
  root: string,
  folder: Folder,
  ci: TracedStep[],
): { stack: string[]; candidates: Candidate[] } {
  const top = checksIn(folder, ".", ci);
  const dirs = withoutIgnored(root, packageFolders(folder, top.checks.length === 0));
  const nested = packageChecks(folder, dirs, top.checks, ci);
  return {
    stack: [...new Set([...top.labels, ...nested.labels])],
    candidates: [...top.checks, ...nested.checks],
  };
}

function applyProfile(folder: Folder, candidates: Candidate[], { commands }: Profile): Check[] {
  const checks = CHECK_KINDS.flatMap((kind) => {
    const command = kind === "custom" ? undefined : commands[kind];
    if (command === null) return [];
    if (command === undefined) {
      return candidates
        .filter((check) => check.kind === kind)
        .map((check) => defined(folder, check, "detected"));
    }
    const check = defined(folder, { id: kind, kind, command }, "profile");
    return [withProfileEntry(folder, check, kind, command)];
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
  const { id, kind, command, guessed } = candidate;
  const definition = definitionOf(folder, command);
  return { id, kind, command, ...(guessed && { guessed }), source, definition };
}

function withProfileEntry(folder: Folder, check: Check, name: string, command: string): Check {
  const entry = { [`${PROFILE_PATH}#commands.${name}`]: command };
  return {
    ...check,
    definition: { ...check.definition, ...entry, ...definitionOf(folder, command) },
  };
}
