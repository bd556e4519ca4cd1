import { quoted } from "../../lib/text.ts";
import type { TracedStep } from "../ci/steps.ts";
import { rules, type ToolUse, targetsOf, toolUse, wordsInName } from "../commands/tools.ts";
import { type Trace, traceOrEmpty } from "../commands/trace.ts";
import { type Folder, inside } from "../folder.ts";
import { combined } from "../pattern.ts";
import { plainWords } from "../tasks.ts";
import { EXCLUDING } from "./ci-changes.ts";
import { ciLines } from "./extra-candidates.ts";
import type { FoundCheck } from "./extra-checks.ts";
import { NEED_SERVICES } from "./left-to-ci.ts";

const WIDENING = combined(
  rules(({ options }) => options?.widening),
  { before: "(?<=^| )", after: "(?= |$)", flags: "g" },
);

/**
 * For each check that CI runs with options that make it cover more, the check with those options.
 * It is a guess, since CI may have what they need and this machine not.
 */
export function withOptionsOfCi(
  project: Folder,
  dir: string,
  checks: FoundCheck[],
  ci: TracedStep[],
): FoundCheck[] {
  const lines = ciLines(dir, ci).filter((line) =>
    isSafelyWider(plainWords(line), inside(project, dir)),
  );
  if (lines.length === 0) return [];
  const trace = (command: string) => traceOrEmpty(project, command, dir);
  return checks.flatMap((check) => {
    const commands = lines.flatMap((line) => widened(check.command, line, trace) ?? []);
    const command = commands.find((each) => each.includes(" --all-")) ?? commands[0];
    return command ? [{ ...check, id: `${check.id}-as-in-ci`, command, guessed: true }] : [];
  });
}

/** Not if CI keeps something out of the wider run, or if that may reach real services. */
function isSafelyWider(words: string[], folder: Folder): boolean {
  const options = wideningIn(words);
  const args = toolUse(words)?.args ?? words;
  if (options.length === 0 || args.some((arg) => EXCLUDING.test(arg))) return false;
  const names = [...options, ...rules(({ switchedOnBy }) => switchedOnBy?.(options, folder))];
  return !names.flatMap(wordsInName).some((word) => NEED_SERVICES.includes(word));
}

function widened(command: string, line: string, trace: (command: string) => Trace) {
  const { calls, parts } = trace(command);
  const present = calls.flatMap(({ words }) => wideningIn(words));
  const options = wideningIn(plainWords(line)).filter((option) => !present.includes(option));
  if (options.length === 0) return undefined;
  const words = options.flatMap((option) => option.split(" ")).map(quoted);
  const [own, theirs] = [calls[0]?.use, trace(line).calls[0]?.use];
  if (calls.length > 1 || !own || own.tool !== theirs?.tool) return undefined;
  if (line.startsWith(`${command} -- `)) return [command, "--", ...words].join(" ");
  return parts.size === 0 && targetsBeside(theirs) === targetsBeside(own)
    ? [command, ...words].join(" ")
    : undefined;
}

function wideningIn(words: string[]): string[] {
  return words.join(" ").match(WIDENING) ?? [];
}

function targetsBeside({ args }: ToolUse): string {
  return targetsOf({
    args: args.join(" ").replace(WIDENING, "").split(" ").filter(Boolean),
  }).join();
}
