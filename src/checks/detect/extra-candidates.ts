import { posix } from "node:path";
import type { TracedStep } from "../ci/steps.ts";
import { programOf, purposeOfName, rules, toolUse, withoutLauncher } from "../commands/tools.ts";
import { type Folder, findUpwards, inside } from "../folder.ts";
import type { Stack, Task } from "../stack.ts";
import { STACKS } from "../stacks/registry.ts";
import { plainWords, slugOf } from "../tasks.ts";

/** A command of the project's that may be a check. One from a CI file has no stack. */
export type ExtraCandidate = Task & { stack?: Stack };

const BIN_FOLDERS = rules(({ binFolders }) => binFolders);
/** The lines of such a step cannot be run one by one. */
const HAS_STATE = /\b(?:cd|if|for|export) |\\\n/;

/** The tasks of `dir`, and the lines that CI runs there. */
export function extraCandidates(project: Folder, dir: string, ci: TracedStep[]): ExtraCandidate[] {
  const tasks = STACKS.flatMap((stack) =>
    (stack.tasks?.list?.(project, dir, (words) => toolUse(words)?.tool) ?? [])
      .filter(({ name }) => !stack.fillsGapsOnly || purposeOfName(name))
      .map((task) => ({ ...task, stack })),
  );
  const folder = inside(project, dir);
  return [...tasks, ...ciLines(dir, ci).flatMap((line) => fromCiLine(folder, line) ?? [])];
}

/** The lines that CI runs in `dir`, and that can be run on their own. */
export function ciLines(dir: string, ci: TracedStep[]): string[] {
  return ci
    .filter((step) => step.dir === dir && !step.hasServices && !HAS_STATE.test(step.script))
    .flatMap(({ script }) => script.split(/\n|&&/))
    .map((line) => line.trim());
}

/** CI installs what it needs, so its line is of use only where the program is here too. */
function fromCiLine(folder: Folder, line: string): Task | undefined {
  const words = plainWords(line);
  const [first = "", second = ""] = words;
  const tool = toolUse(words)?.tool;
  if (!tool) {
    const file = first === "bash" || first === "sh" ? second : first;
    const isOwn = (file.includes("/") || file.endsWith(".sh")) && folder.read(file) !== undefined;
    const name = posix.basename(file);
    return isOwn ? { id: `ci-${slugOf(name, ".")}`, name, command: line } : undefined;
  }
  const program = programOf(withoutLauncher(words));
  const paths = BIN_FOLDERS.map((bin) => `${bin}/${program}`);
  const local = findUpwards(folder, paths);
  const task = { id: `ci-${slugOf(tool, " ")}`, name: "", command: line };
  if (!line.startsWith(program)) return local && Bun.which(first) ? task : undefined;
  if (local) return { ...task, command: local + line.slice(program.length) };
  return Bun.which(program) ? task : undefined;
}
