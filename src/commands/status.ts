import { Command } from "commander";
import { reconciled } from "../engine/owner.ts";
import { render } from "../report/render.ts";
import { statusJson } from "../report/status-json.ts";
import { renderRun } from "../report/view.ts";
import { tick } from "../run/lifecycle.ts";
import type { PawlCommand } from "./command.ts";

export const statusCommand: PawlCommand = {
  define: () => new Command("status").description("show the latest run").option("--json", "print it for a script"),

  run({ engine }, parsed) {
    const stored = engine.store.read();
    const run = stored && tick(reconciled(stored), Date.now());
    if (parsed.opts().json) return { toUser: JSON.stringify(statusJson(run)) };
    return { toUser: run ? renderRun("cards/status", run) : render("cards/no-run") };
  },
};
