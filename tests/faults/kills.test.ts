import { expect, test } from "vitest";
import { killedRun, NEVER, seeded, UNHARMED } from "./kills.ts";

test("a run that is killed in a stop, a commit or a rollback loses nothing", { timeout: 300_000 }, async () => {
  const random = seeded(20261225);
  const { outcome, ms } = await killedRun(1, NEVER);
  expect(outcome).toEqual(UNHARMED);
  for (let round = 0; round < 5; round++) expect((await killedRun(random(), ms)).outcome).toEqual(UNHARMED);
});
