import type { TracedStep } from "../ci/steps.ts";
import { effectsOf } from "../commands/effects.ts";
import { type Call, traceOf } from "../commands/trace.ts";
import { type Folder, inside } from "../folder.ts";
import type { PickCommand } from "../stack.ts";
import { STACKS } from "../stacks/registry.ts";
import { withOptionsOfCi } from "./ci-options.ts";
import { confirmGuesses } from "./confirm-guesses.ts";
import { extraChecks, type FoundCheck } from "./extra-checks.ts";

export interface Found {
  labels: string[];
  checks: FoundCheck[];
}

/** The checks of one folder, as commands to run in it. */
export function checksIn(project: Folder, dir: string, ci: TracedStep[]): Found {
  const folder = inside(project, dir);
  const detected = STACKS.flatMap((stack) => {
    const found = stack.detect?.(folder, pickerFor(folder));
    return found ? { ...found, checks: found.checks.map((check) => ({ ...check, stack })) } : [];
  });
  const all = detected.flatMap(({ checks }) => checks);
  const native = all.filter(({ stack }) => !stack.fillsGapsOnly);
  // Of several task runners, one usually calls the other.
  const fillers = all.filter(
    (check) =>
      !native.some(({ kind }) => kind === check.kind) &&
      check === all.find(({ kind }) => kind === check.kind),
  );
  const usual = [...confirmGuesses(project, dir, native, ci), ...fillers];
  const extra = extraChecks(project, dir, usual, ci);
  const judging = usual.filter(({ kind }) => kind === "test" || kind === "lint");
  return {
    labels: detected.flatMap(({ labels }) => labels),
    checks: [...usual, ...extra, ...withOptionsOfCi(project, dir, judging, ci)],
  };
}

/**
 * Where every test command watches, the first is still picked. It is then reported as a watcher,
 * which tells the user more than a project that seems to have no tests.
 */
function pickerFor(folder: Folder): PickCommand {
  return (kind, commands) => {
    // A test script may push to a repository that it has made itself.
    const counts = ({ words }: Call) => kind !== "test" || words[0] !== "git";
    const effects = (command: string) => effectsOf(traceOf(folder, command).calls.filter(counts));
    const safe = commands.filter((command) => !effects(command).includes("deploys"));
    const ending = safe.find((command) => !effects(command).includes("keepsRunning"));
    return ending ?? (kind === "test" ? safe[0] : undefined);
  };
}
