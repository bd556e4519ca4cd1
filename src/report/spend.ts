import type { Run } from "../run/state.ts";

/** What a run has spent, as short figures. An unknown cost is absent, not zero. */
export function spendOf({ tokens, costUsd }: Run) {
  const { format } = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
  return {
    input: format(tokens.input),
    output: format(tokens.output),
    cached: format(tokens.cached),
    cost: costUsd > 0 ? `$${Math.max(costUsd, 0.01).toFixed(2)}` : undefined,
  };
}
