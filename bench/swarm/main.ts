import {
  bash,
  checklist,
  cleanUp,
  createProject,
  delayed,
  installHost,
  lead,
  passingSample,
  workers,
} from "../../tests/host/support/index.ts";

const GOAL = 3.5;
/** Each merge waits for the check of the one before it, so the result depends on how long that takes. */
const CHECK = process.argv[2] ?? "node --test";
const TASK_SECONDS = Number(process.argv[3] ?? 10);
if (!(TASK_SECONDS >= 0)) throw new Error(`"${process.argv[3]}" is no number of seconds.`);
const IDS = [1, 2, 3, 4, 5, 6, 7, 8];

const addsModule = (id: number) => `echo 'export default (n) => n + ${id};' > ${id}.js
cat > ${id}.test.js <<'END'
import assert from "node:assert";
import test from "node:test";
import add from "./${id}.js";
test("adds ${id}", () => assert.equal(add(10), ${10 + id}));
END`;

/** Seconds from the command to the end of the host, and how many of them were the last gate's proof. */
async function timed(flags: string): Promise<{ seconds: number; proof: number }> {
  const project = await createProject({
    files: { ...passingSample, "plan.md": checklist(...IDS.map((id) => `Add module ${id}`)) },
  });
  await project.pawl("--version");
  const scripts = Object.fromEntries(
    IDS.map((id) => [id, [delayed(1000 * TASK_SECONDS, bash(addsModule(id)))]]),
  );
  const started = performance.now();
  await project.run(`/pawl:start --plan plan.md --check '${CHECK}' ${flags}`, {
    script: { main: lead(), sub: workers(scripts) },
  });
  const seconds = (performance.now() - started) / 1000;
  const { status, proofMs } = await project.status();
  if (status !== "complete") throw new Error(`The run with "${flags}" ended ${status}.`);
  return { seconds, proof: proofMs / 1000 };
}

try {
  await installHost();
  console.log(
    `Eight independent tasks in the real Claude Code, checked by ${CHECK}. The model is scripted, and takes ${TASK_SECONDS} s a task.`,
  );
  const [sequence, swarm] = [await timed(""), await timed("--swarm --teammates 4")];
  const gain = sequence.seconds / swarm.seconds;
  const beforeProof = (sequence.seconds - sequence.proof) / (swarm.seconds - swarm.proof);
  console.log(
    `In sequence ${sequence.seconds.toFixed(1)} s, four workers ${swarm.seconds.toFixed(1)} s: ${gain.toFixed(2)} times faster (goal ${GOAL})`,
  );
  console.log(
    `Without the last gate's proof, ${swarm.proof.toFixed(1)} s of the swarm's time: ${beforeProof.toFixed(2)} times`,
  );
  process.exitCode = gain >= GOAL ? 0 : 1;
} finally {
  await cleanUp();
}
