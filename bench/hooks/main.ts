import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  claim,
  cleanUp,
  createProject,
  hookCaller,
  passingSample,
  temporaryFolder,
} from "../../tests/host/support/index.ts";

const ROUNDS = 21;
const MB = 2 ** 20;
const empty = join(temporaryFolder(), "empty.js");
await Bun.write(empty, "");
const BASH = { cmd: ["bash", "-c", "true"] };
const BUN = { cmd: [process.execPath, empty] };

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];
const files = (count: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`src/${n % 100}/${n}.txt`, `${n}\n`]));

function time(options: object) {
  const started = performance.now();
  const result = Bun.spawnSync(options);
  return { ms: performance.now() - started, stdout: result.stdout.toString(), rss: result.resourceUsage.maxRSS };
}

/** Times a hook and its floor in turn, so that both meet the same machine. */
function compare(
  what: string,
  goal: number,
  hook: object,
  floor: object,
  expected: RegExp,
  prepare = (_: number) => {},
) {
  const rounds = Array.from({ length: ROUNDS }, (_, round) => {
    prepare(round);
    return { hook: time(hook), floor: time(floor) };
  });
  const odd = rounds.find((round) => !expected.test(round.hook.stdout));
  if (odd) throw new Error(`${what} answered: ${odd.hook.stdout}`);
  const [ms, floorMs] = [median(rounds.map((round) => round.hook.ms)), median(rounds.map((round) => round.floor.ms))];
  console.log(
    `${what}: ${(ms / floorMs).toFixed(1)} × (${ms.toFixed(1)} ms over ${floorMs.toFixed(1)} ms; goal ${goal} ×)`,
  );
  return rounds[0].hook;
}

async function running(count: number, more = {}, flags = "") {
  const project = await createProject({ files: { ...passingSample, ...files(count), ...more } });
  const hooks = hookCaller(project);
  // Git reads again any file that is as new as its index.
  await Bun.sleep(1100);
  await project.git("status");
  await hooks.command("do", `--max-iterations 5000 ${flags} work`);
  const working = (round: number) =>
    project.write({ "note.txt": `${round} ${Math.random()}`, ".claude/pawl/used-tool": "" });
  return { project, hooks, working };
}

try {
  const idle = hookCaller(await createProject());
  await idle.command("help");
  const bash = { tool_name: "Bash", tool_input: { command: "git status && npm test | tail" } };
  compare("A Stop hook with no live run", 1.5, idle.options("Stop", {}), BASH, /^$/);
  compare("Scoring a prompt", 4, idle.options("UserPromptSubmit", { prompt: "what does sum.js do?" }), BUN, /^\{\}$/);

  const { hooks, working } = await running(1000);
  compare("The guard", 4, hooks.options("PreToolUse", bash), BUN, /^\{\}$/);
  const stop = hooks.options("Stop", { last_assistant_message: "Working." });
  const { stdout } = compare("A continuing stop, 1,000 files", 10, stop, BUN, /still open/, working);
  console.log(
    `Its prompt: ${Buffer.byteLength(JSON.parse(stdout).hookSpecificOutput.additionalContext)} bytes (goal 1,000)`,
  );

  const line = `${JSON.stringify({ type: "user", message: { content: [{ text: "x".repeat(4000) }] } })}\n`;
  appendFileSync(hooks.transcript, line.repeat((100 * MB) / line.length));
  working(0);
  const catchUp = time(stop);
  console.log(
    `Reading a 100 MB transcript at one stop: ${catchUp.ms.toFixed(0)} ms, ${(catchUp.rss / MB).toFixed(0)} MB of memory (goal 100)`,
  );
  compare("A continuing stop after that", 12, stop, BUN, /still open/, working);

  const suite = 'import t from "node:test"; for (let n = 0; n < 5000; n++) t("test " + n, () => {});';
  const big = await running(10_000, { "many.test.js": suite });
  big.working(0);
  const { ms } = time(big.hooks.options("Stop", { last_assistant_message: claim() }));
  const { run } = JSON.parse(readFileSync(big.project.path(".claude/pawl/state.json"), "utf8"));
  console.log(
    `The gate, 10,000 files and 5,000 tests: ${(ms - run.gate.results[0].ms).toFixed(0)} ms over the checks (goal 300), ${run.ending.cause}`,
  );
} finally {
  await cleanUp();
}
