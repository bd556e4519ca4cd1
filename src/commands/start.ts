import { Command, Option } from "commander";
import { refuseUnlessImprovable, startImproving } from "../engine/improve-start.ts";
import { UserError } from "../errors.ts";
import { render } from "../report/render.ts";
import { setPending } from "../store/pending.ts";
import type { PawlCommand } from "./command.ts";
import { runRequestOf, sessionOf, withRunFlags } from "./run-flags.ts";

export const startCommand: PawlCommand = {
  define: () =>
    withRunFlags(
      new Command("start").description("keep improving the project, one proved step after another").argument("[goal]"),
    )
      .addOption(new Option("--poc", "improve for 10 minutes and 20 iterations at most").conflicts("production"))
      .option("--production", "improve for 9 hours and 99 iterations at most")
      .option("--quick", "ask no questions first")
      .option("--commit", "make one commit a task (the default)")
      .option("--no-commit", "make no commits; works on a tree with changes of yours"),

  run(context, parsed) {
    const { engine } = context;
    const session = sessionOf(context, parsed);
    const request = runRequestOf(parsed, true);
    const { poc, production, quick } = parsed.opts();
    const profile = production ? "production" : poc ? "poc" : undefined;
    if (request.task && !profile) throw new UserError("Give a focus task with --poc or --production.");
    if (quick || !session.attended || session.planMode)
      return startImproving(engine, session, request, profile ?? "poc");
    refuseUnlessImprovable(engine, session, request);
    setPending(session, { kind: "wizard", start: { ...request, profile } });
    return { toModel: render("prompts/wizard", { askMode: !profile }) };
  },
};
