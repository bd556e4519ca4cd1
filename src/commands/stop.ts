import { Command } from "commander";
import { reconciled } from "../engine/owner.ts";
import { render } from "../report/render.ts";
import { renderRun } from "../report/view.ts";
import { end } from "../run/lifecycle.ts";
import { drains, isLive } from "../run/state.ts";
import { isAttached } from "../store/markers.ts";
import type { PawlCommand } from "./command.ts";

export const stopCommand: PawlCommand = {
  define: () => new Command("stop").description("stop the run; it can be resumed"),

  async run({ engine }) {
    const latest = engine.store.read();
    if (!latest) return { toUser: render("cards/no-run") };
    const stopped = await engine.change("stop", (stored) => {
      if (stored && drains(reconciled(stored))) return { ...stored, drainingSince: stored.iteration };
      const stoppable = isAttached(stored) && (isLive(stored) || stored.awaits === "message");
      return stoppable ? end(reconciled(stored), Date.now(), "user") : undefined;
    });
    return { toUser: renderRun("cards/brief", stopped ?? latest) };
  },
};
