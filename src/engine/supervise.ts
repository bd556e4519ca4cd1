import { existsSync } from "node:fs";
import type { Bench } from "../evidence/run-checks.ts";
import { readUserActivity } from "../host/transcript.ts";
import type { Run } from "../run/state.ts";
import { consume } from "../store/markers.ts";
import { halt } from "./ending.ts";
import { type Engine, isSameLiveRun } from "./engine.ts";

const POLL_MS = 250;
const SIGNALS = ["SIGTERM", "SIGINT", "SIGHUP"] as const;

export async function obeyKillSwitch(engine: Engine, run: Run): Promise<void> {
  if (!existsSync(engine.project.killSwitch)) return;
  await halt(engine, run, "kill-switch");
  consume(engine.project.killSwitch);
}

/**
 * Runs checks while watching for every way in which the user can stop them. Returns nothing if they were stopped.
 * A request in the host's queue is left there, for the caller to apply.
 */
export async function supervised<T>(
  engine: Engine,
  run: Run,
  logPrefix: string,
  work: (bench: Bench) => Promise<T>,
): Promise<T | undefined> {
  const stopped = new AbortController();
  const interrupt = () => stopped.abort("interrupt");
  const poll = setInterval(() => {
    try {
      if (wantsStop(engine, run)) stopped.abort("request");
    } catch (error) {
      stopped.abort(error);
    }
  }, POLL_MS);
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    return await work({
      root: engine.project.root,
      logFile: (name) => engine.project.runFile(run.id, `${logPrefix}/${name}.log`),
      timeoutMs: run.limits.checkTimeoutMs,
      signal: stopped.signal,
    });
  } catch (error) {
    if (error === "interrupt") await halt(engine, run, "interrupt");
    else if (error !== "request") throw error;
    return undefined;
  } finally {
    clearInterval(poll);
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}

function wantsStop(engine: Engine, run: Run): boolean {
  const current = engine.store.read();
  if (!isSameLiveRun(current, run) || existsSync(engine.project.killSwitch)) return true;
  const { queued } = readUserActivity(current.owner.transcript, current.owner.cursor);
  return queued.some((text) => /^\/pawl:(stop|cancel)\s*$/.test(text));
}
