import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { writeReports } from "../engine/conclusion.ts";
import { conclude } from "../engine/ending.ts";
import type { Engine } from "../engine/engine.ts";
import { notify } from "../engine/notify.ts";
import { reconciled } from "../engine/owner.ts";
import { requestStop } from "../engine/stopping.ts";
import { Interrupted, UserError } from "../errors.ts";
import { type PrintSession, runPrintSession, type SessionOutcome } from "../host/print-session.ts";
import { PLUGIN_ROOT } from "../plugin-root.ts";
import { end } from "../run/lifecycle.ts";
import { type Cause, isCutOff, isLive, type Run, totalTokens } from "../run/state.ts";
import { consume, readText } from "../store/files.ts";
import type { LiveView } from "./live-view.ts";
import { nextMove, withCost } from "./next-move.ts";

export interface Night extends Pick<PrintSession, "claude" | "model" | "permissionMode" | "allowedTools"> {
  /** The slash command that sets the run going. */
  prompt: string;
  resuming: boolean;
  maxCostUsd?: number;
}

/** Starts one session after another until the run has really ended. The loop itself is the plugin's, in those sessions. */
export class Supervisor {
  private readonly stopped = new AbortController();
  private asked = false;

  constructor(
    private readonly engine: Engine,
    private readonly view: LiveView,
  ) {}

  /** The first request lets work in flight land. A second, or one that is `urgent`, ends the host at once. */
  async interrupt(urgent: boolean): Promise<void> {
    const atOnce = urgent || this.asked;
    this.asked = true;
    if (this.ownRun()) await requestStop(this.engine);
    else if (!atOnce) return this.stopped.abort();
    if (atOnce) this.stopped.abort();
    else this.view.say("interrupt");
  }

  async see(night: Night): Promise<Run> {
    let before = night.resuming ? this.engine.store.read() : undefined;
    const maxCostUsd = night.maxCostUsd ?? before?.limits.maxCostUsd;
    for (let failures = 0, prompt = night.prompt; ; prompt = "/pawl:resume") {
      const budgetUsd = maxCostUsd === undefined ? undefined : maxCostUsd - (before?.costUsd ?? 0);
      if (before && budgetUsd !== undefined && budgetUsd <= 0)
        throw new UserError("The run has spent its budget. Give a higher --max-cost.");
      if (before && night.maxCostUsd)
        await this.engine.change("limits", (run) => run && { ...run, limits: { ...run.limits, maxCostUsd } });
      const session = {
        ...night,
        prompt,
        budgetUsd,
        cwd: this.engine.project.root,
        pluginRoot: PLUGIN_ROOT,
        signal: this.stopped.signal,
      };
      const outcome = await runPrintSession(session);
      const run = await this.settle(outcome, before, maxCostUsd);
      const gotOn = run.iteration > (before?.iteration ?? 0) || run.treeAtEnding !== (before?.treeAtEnding ?? run.tree);
      failures = gotOn ? Number(run.ending?.cause !== "handover") : failures + 1;
      before = run;

      const move = nextMove(run, { ...outcome, denials: this.notPawls(run, outcome.denials) }, failures, Date.now());
      if (move.go === "end") return this.finish(move.cause, move.detail);
      if (move.go === "finish") return this.finish(this.asked && isCutOff(run) ? "user" : undefined);
      const cause = await this.wait(run, move.waitMs);
      if (cause) return this.finish(cause === "elsewhere" ? undefined : cause);
    }
  }

  private ownRun(): Run | undefined {
    const run = this.engine.store.readIfSound();
    return run?.owner.supervisor === process.pid ? run : undefined;
  }

  /** Closes the books on a session, which may have died without doing so. */
  private async settle(outcome: SessionOutcome, before: Run | undefined, maxCostUsd: number | undefined): Promise<Run> {
    const own = this.ownRun();
    if (!own || own.owner.session === before?.owner.session) {
      if (this.asked) throw new Interrupted("Interrupted before the run was under way.");
      throw new UserError(outcome.said.trim() || "Claude Code ended without starting the run. Run: pawl doctor");
    }
    await this.engine.advance(own, "end", (live) => {
      const now = reconciled(live);
      return isLive(now) ? end(now, Date.now(), "session-end") : now;
    });
    await conclude(this.engine);
    const run = await this.engine.change("spend", (ended) => {
      const tokens = ended ? totalTokens(ended) - (before ? totalTokens(before) : 0) : 0;
      return ended && withCost({ ...ended, limits: { ...ended.limits, maxCostUsd } }, outcome.costUsd, tokens);
    });
    return run ?? own;
  }

  /** The host lists the guard's denials beside its own. */
  private notPawls(run: Run, denials: SessionOutcome["denials"]) {
    const journal = denials.length > 0 ? readText(this.engine.project.runFile(run.id, "journal.jsonl")) : "";
    return denials.filter(({ call }) => !journal?.includes(`"call":"${call}"`));
  }

  /** Returns why the wait was cut short, if it was. */
  private async wait(run: Run, ms: number): Promise<Cause | "elsewhere" | undefined> {
    const until = Date.now() + ms;
    if (ms > 0)
      this.engine.store.journal(run, {
        event: "rate-limit",
        until: new Date(until).toISOString(),
        detail: run.ending?.detail,
      });
    for (;;) {
      const { killSwitch } = this.engine.project;
      const now = this.ownRun();
      if (!now || !isCutOff(now)) return "elsewhere";
      if (this.asked) return "user";
      if (existsSync(killSwitch) && consume(killSwitch)) return "kill-switch";
      if (Date.now() >= until) return undefined;
      await sleep(Math.min(250, until - Date.now()));
    }
  }

  private async finish(cause?: Cause, detail = ""): Promise<Run> {
    const { engine } = this;
    await engine.change("end", (run) => {
      if (!run || isLive(run) || !(cause || run.awaits === "notice")) return undefined;
      return { ...(cause ? end(run, Date.now(), cause, detail) : run), awaits: undefined };
    });
    const run = engine.store.read();
    if (!run) throw new UserError("Pawl's state has been deleted, so the run has ended unproved.");
    writeReports(engine, run);
    await notify(engine, run);
    return run;
  }
}
