import { Command, Option } from "commander";
import { startRun } from "../engine/start.ts";
import { UserError } from "../errors.ts";
import { MODES, type Run } from "../run/state.ts";
import type { PawlCommand } from "./command.ts";
import { collectCheck, limitsOf, withLimitFlags } from "./flags.ts";

const MAX_TASK_CHARS = 200_000;

interface Flags {
  check?: string[];
  knownFailing?: boolean;
  baseline: boolean;
  review?: boolean;
  mode?: Run["mode"];
}

export const doCommand: PawlCommand = {
  define: () =>
    withLimitFlags(new Command("do").description("work on a task until the checks prove it").argument("[task]"))
      .option("--check <command>", "use this check, not the detected ones (repeatable)", collectCheck)
      .addOption(new Option("--known-failing", "accept failures that were there before").conflicts("baseline"))
      .addOption(new Option("--mode <mode>", "one gate, or phases with a gate each").choices(MODES))
      .option("--review", "have a reviewer agent read the work before it completes")
      .option("--no-baseline", "skip the first run of the checks; every failure then blocks"),

  run({ engine, session }, parsed) {
    const [task] = parsed.args;
    if (!session) throw new UserError("Type /do <task> in Claude Code: a run needs a session.");
    if (!task) throw new UserError("The task is empty. Say what to do, for example: /do fix the failing test");
    if (task.length > MAX_TASK_CHARS) {
      throw new UserError(`The task is over ${MAX_TASK_CHARS} characters. Put it in a file, and name the file.`);
    }
    const { check = [], knownFailing = false, baseline, review = false, mode } = parsed.opts<Flags>();
    const words = new Set(task.split(/[\s=]+/));
    return startRun(engine, session, {
      task,
      mode,
      limits: limitsOf(parsed),
      options: { checks: check, knownFailing, baseline, review },
      flagsInTask: parsed.options.flatMap(({ long }) => (long && words.has(long) ? [long] : [])),
    });
  },
};
