import { readFileSync } from "node:fs";
import { claim, createProject, hookCaller, type Project, waitUntil } from "../host/support/index.ts";
import { pluginRoot } from "../host/support/paths.ts";
import { launch } from "../host/support/processes.ts";

/** The same numbers in [0, 1) for the same seed. */
export function seeded(seed: number) {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

const runOf = (project: Project) => JSON.parse(readFileSync(project.path(".git/pawl/projects/state.json"), "utf8")).run;

/** Kills Pawl alone, as the host does. A git command that it had started runs to its end. */
async function killAfter(
  ms: number,
  child: { pid: number; kill(signal: "SIGKILL"): unknown },
  exited: Promise<unknown>,
) {
  await Promise.race([Bun.sleep(ms), exited]);
  child.kill("SIGKILL");
  await exited;
  await waitUntil(
    async () => !new RegExp(`^ *${child.pid} +[^Z ]`, "m").test(await Bun.$`ps -A -o pgid= -o state=`.text()),
  );
}

/**
 * Kills a stop that gates and commits, and then the rollback of that commit, each a `share` of the way through its usual
 * time. Returns what the user has after resuming, and after rolling back again.
 */
export async function killedRun(share: number, usualMs: { stop: number; rollback: number }) {
  const project = await createProject({ files: { "a.txt": "old\n" } });
  const hooks = hookCaller(project);
  const seen = async () => [
    await project.git("log", "--format=%s"),
    await project.git("status", "--porcelain"),
    project.read("a.txt"),
  ];
  project.write({ "specs/mine.md": "mine\n" });
  await hooks.command("start", "--poc --quick --check 'grep -q . a.txt' Renew");
  await hooks.edit({ "a.txt": "new\n" });

  let started = performance.now();
  const stop = hooks.start("Stop", { last_assistant_message: claim() });
  await killAfter(share * usualMs.stop, stop, stop.exited);
  const stopMs = performance.now() - started;
  await hooks.command("resume");
  if (runOf(project).tasks[0].status !== "done") await hooks.stop(claim());
  const landed = await seen();
  await hooks.call("SessionEnd");

  started = performance.now();
  const rollback = launch(`${pluginRoot}/bin/pawl`, ["rollback", "--yes"], { cwd: project.dir, env: project.env });
  await killAfter(share * usualMs.rollback, rollback, rollback);
  const rollbackMs = performance.now() - started;
  await project.pawl("rollback", "--yes");
  return { outcome: { landed, rolledBack: await seen() }, ms: { stop: stopMs, rollback: rollbackMs } };
}

export const UNHARMED = { landed: ["Renew\nStart", "?? specs/", "new\n"], rolledBack: ["Start", "?? specs/", "old\n"] };
export const NEVER = { stop: 60_000, rollback: 60_000 };
