import { expect, test } from "vitest";
import { wantsNewSession } from "../../src/run/handover.ts";
import { end } from "../../src/run/lifecycle.ts";
import { nextMove, withCost } from "../../src/supervisor/next-move.ts";
import { sampleRun } from "../run/sample-run.ts";

const after = (outcome: object, failures = 1) =>
  nextMove(end(sampleRun(), 0, "api-error"), { denials: [], ...outcome }, failures, 0);

test("a rate limit is waited out until its reset, or else for longer each time", () => {
  expect(after({ error: "rate_limit", resetsAt: 3_600_000 }).waitMs).toBe(3_601_000);
  expect([1, 2, 30].map((failures) => after({ error: "rate_limit" }, failures).waitMs)).toEqual([
    5000, 10_000, 900_000,
  ]);
  expect(after({ error: "billing_error" })).toEqual({ go: "finish" });
});

test("a killed session's tokens are priced at the rate of the others", () => {
  const used = (run, input) => ({ ...run, tokens: { input, output: 0, cached: 0 } });
  const killed = withCost(used(sampleRun(), 1000), undefined, 1000);
  expect(withCost(used(killed, 3000), 1, 2000).costUsd).toBe(1.5);
});

test("a session is replaced when three quarters of its context are used", () => {
  const meters = { "": { cursor: 0, message: { id: "", tokens: { input: 100, output: 50, cached: 600 } } } };
  const run = sampleRun({ owner: { ...sampleRun().owner, supervisor: 1, meters } });
  expect([1000, 1001].map((window) => wantsNewSession(run, { after: "no-claim" }, window))).toEqual([true, false]);
});
