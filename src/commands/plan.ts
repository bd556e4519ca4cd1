import { resolve } from "node:path";
import { Command } from "commander";
import { readPlan } from "../plan/plan.ts";
import { render } from "../report/render.ts";
import type { PawlCommand } from "./command.ts";

export const planCommand: PawlCommand = {
  define: () =>
    new Command("plan")
      .description("show the tasks that Pawl reads in a plan file")
      .argument("<file>")
      .option("--json", "print them for a script"),

  run({ folder }, parsed) {
    const tasks = readPlan(resolve(folder, parsed.args[0] ?? "")).map(({ body, line, ...task }) => task);
    return { toUser: parsed.opts().json ? JSON.stringify({ tasks }) : render("cards/plan", { tasks }) };
  },
};
