import { Command, CommanderError } from "commander";
import { speakAsSet } from "../engine/language.ts";
import { UserError } from "../errors.ts";
import { nearest } from "../nearest.ts";
import { render } from "../report/render.ts";
import { headline } from "../text.ts";
import { auditNowCommand } from "./audit-now.ts";
import { cancelCommand } from "./cancel.ts";
import type { Answer, Context, PawlCommand } from "./command.ts";
import { configCommand } from "./config.ts";
import { doCommand } from "./do.ts";
import { doctorCommand } from "./doctor.ts";
import { encourageCommand } from "./encourage.ts";
import { forbidCommand } from "./forbid.ts";
import { hooksCommand } from "./hooks.ts";
import { landCommand } from "./land.ts";
import { logCommand } from "./log.ts";
import { patternsCommand } from "./patterns.ts";
import { planCommand } from "./plan.ts";
import { reportCommand } from "./report.ts";
import { resumeCommand } from "./resume.ts";
import { rollbackCommand } from "./rollback.ts";
import { superviseCommand } from "./run.ts";
import { scoreCommand } from "./score.ts";
import { slashArguments } from "./slash-arguments.ts";
import { goCommand, stageCommands } from "./stages.ts";
import { startCommand } from "./start.ts";
import { statusCommand } from "./status.ts";
import { stopCommand } from "./stop.ts";
import { verifyCommand } from "./verify.ts";
import { wizardCommand } from "./wizard.ts";

const helpCommand: PawlCommand = {
  define: () => new Command("help").description("list the commands, or one command's flags").argument("[command]"),

  run(_context, { args: [name] }) {
    if (name) return { toUser: parserOf(named(name)).helpInformation().trimEnd() };
    const commands = COMMANDS.map(({ define }) => define()).map((command) => ({
      name: command.name(),
      description: command.description(),
    }));
    const flags = doCommand.define().options.map(({ flags, description }) => ({ flags, description }));
    return { toUser: render("cards/help", { commands, flags }) };
  },
};

export const COMMANDS = [
  doCommand,
  startCommand,
  ...stageCommands,
  goCommand,
  planCommand,
  statusCommand,
  stopCommand,
  cancelCommand,
  resumeCommand,
  rollbackCommand,
  auditNowCommand,
  verifyCommand,
  forbidCommand,
  encourageCommand,
  wizardCommand,
  patternsCommand,
  scoreCommand,
  configCommand,
  hooksCommand,
  superviseCommand,
  landCommand,
  reportCommand,
  logCommand,
  doctorCommand,
  helpCommand,
];

/** `args` is a terminal's argument list, or the raw text after a slash command. */
export async function runCommand(context: Context, name: string, args: string[] | string): Promise<Answer> {
  speakAsSet(context.folder);
  const command = named(name);
  const parser = parserOf(command);
  try {
    parser.parse(typeof args === "string" ? slashArguments(args, parser) : args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return { toUser: parser.helpInformation().trimEnd() };
    throw new UserError(
      headline(
        error.message.replace(/^error: (.)/, (_, first) => first.toUpperCase()),
        400,
      ),
    );
  }
  return command.run(context, parser);
}

function named(name: string): PawlCommand {
  const names = COMMANDS.map(({ define }) => define().name());
  const command = COMMANDS[names.indexOf(name)];
  if (command) return command;
  throw new UserError(`Unknown command '${headline(name)}'. Try: pawl ${nearest(name, names) ?? "help"}`);
}

/** A parser that neither prints nor exits. */
function parserOf({ define }: PawlCommand): Command {
  const silent = () => {};
  return define().exitOverride().configureOutput({ writeOut: silent, writeErr: silent });
}
