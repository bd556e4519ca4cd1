import { isDeepStrictEqual } from "node:util";
import { killedRun, NEVER, seeded, UNHARMED } from "../../tests/faults/kills.ts";
import { cleanUp } from "../../tests/host/support/index.ts";

/** Each round kills twice. */
const ROUNDS = Number(process.argv[2] ?? 100);
const random = seeded(20261225);
let harmed = 0;
try {
  const { ms } = await killedRun(1, NEVER);
  for (let round = 0; round < ROUNDS; round++) {
    const share = random();
    const { outcome } = await killedRun(share, ms);
    if (!isDeepStrictEqual(outcome, UNHARMED))
      console.log(`${++harmed}. Killed at ${share.toFixed(2)}: ${JSON.stringify(outcome)}`);
    await cleanUp();
  }
  console.log(
    `${2 * ROUNDS} SIGKILLs in stops, commits and rollbacks: ${harmed} of ${ROUNDS} runs did not end as they should`,
  );
  process.exitCode = harmed > 0 ? 1 : 0;
} finally {
  await cleanUp();
}
