import { Command } from "commander";
import { resumeRun, withLimits } from "../engine/resume.ts";
import { UserError } from "../errors.ts";
import { renderRun } from "../report/view.ts";
import type { PawlCommand } from "./command.ts";
import { limitsOf, withLimitFlags } from "./flags.ts";

export const resumeCommand: PawlCommand = {
  define: () =>
    withLimitFlags(new Command("resume").description("continue the latest run, or give a live one new limits")).option(
      "--yes",
      "go on although the branch has changed",
    ),

  async run({ engine, session }, parsed) {
    const limits = limitsOf(parsed);
    if (session) return resumeRun(engine, session, { limits, anyBranch: parsed.opts().yes });
    const latest = engine.store.read();
    const run = latest && (await engine.advance(latest, "limits", (live) => withLimits(live, limits)));
    if (!run) throw new UserError("No run is live. To continue one, type /pawl:resume in Claude Code.");
    return { toUser: renderRun("cards/limits", run) };
  },
};
