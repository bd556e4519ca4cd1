import { Command, Option } from "commander";
import { startRun } from "../engine/start.ts";
import { UserError } from "../errors.ts";
import { DO_MODES } from "../run/state.ts";
import type { PawlCommand } from "./command.ts";
import { runRequestOf, sessionOf, withRunFlags } from "./run-flags.ts";

export const doCommand: PawlCommand = {
  define: () =>
    withRunFlags(
      new Command("do").description("work on a task until the checks prove it").argument("[task]"),
    ).addOption(new Option("--mode <mode>", "one gate, or phases with a gate each").choices(DO_MODES)),

  run(context, parsed) {
    const session = sessionOf(context, parsed);
    const request = runRequestOf(parsed, false);
    if (!request.task) throw new UserError("The task is empty. Say what to do, for example: /do fix the failing test");
    return startRun(context.engine, session, { ...request, mode: parsed.opts().mode });
  },
};
