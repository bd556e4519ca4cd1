import type { SessionOutcome } from "../host/print-session.ts";
import { budgetSpent } from "../run/lifecycle.ts";
import { type Cause, isCutOff, type Run, statusOf, totalTokens } from "../run/state.ts";

const BACKOFF = { firstMs: 5000, longestMs: 15 * 60_000 };
/** How many sessions in a row may fail with nothing done. Sixty back-offs outlast a night. */
const PATIENCE: Record<string, number> = {
  rate_limit: 60,
  server_error: 10,
  overloaded: 10,
  invalid_request: 2,
  unknown: 3,
};
const DEATHS = 5;

export type Move = { go: "finish" } | { go: "end"; cause: Cause; detail: string } | { go: "on"; waitMs: number };

/** What to do after a session. `failures` counts the sessions in a row, this one included, that got nothing done. */
export function nextMove(run: Run, outcome: SessionOutcome, failures: number, now: number): Move {
  const cause = run.ending?.cause;
  const spent = outcome.overBudget ? "max-cost" : budgetSpent(run);
  if (spent && isCutOff(run)) return { go: "end", cause: spent, detail: "" };
  const stalled =
    ["stuck", "blocked"].includes(statusOf(run)) ||
    cause === "max-iterations" ||
    (cause === "handover" && run.recovery.rung > 0);
  const rules = [...new Set(outcome.denials.map(({ rule }) => rule))];
  if (stalled && rules.length > 0) return { go: "end", cause: "permissions", detail: rules.slice(0, 10).join(", ") };
  if (!isCutOff(run)) return { go: "finish" };
  if (cause !== "api-error") return failures < DEATHS ? { go: "on", waitMs: 0 } : { go: "finish" };

  // Billing and authentication errors are among those with no patience: no wait mends them.
  if (failures >= (PATIENCE[outcome.error ?? "unknown"] ?? 0)) return { go: "finish" };
  if (outcome.error === "invalid_request") return { go: "on", waitMs: 0 };
  const backoff = Math.min(BACKOFF.longestMs, BACKOFF.firstMs * 2 ** Math.max(0, failures - 1));
  return { go: "on", waitMs: outcome.resetsAt && outcome.resetsAt > now ? outcome.resetsAt - now + 1000 : backoff };
}

/** Adds a session's cost. `tokens` are those that the session used. */
export function withCost(run: Run, usd: number | undefined, tokens: number): Run {
  const priced = usd === undefined ? run.priced : { usd: run.priced.usd + usd, tokens: run.priced.tokens + tokens };
  return {
    ...run,
    priced,
    costUsd: priced.tokens > 0 ? priced.usd * Math.max(1, totalTokens(run) / priced.tokens) : priced.usd,
  };
}
