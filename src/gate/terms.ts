import type { Bench } from "../evidence/run-checks.ts";
import type { Snapshots } from "../git/snapshots.ts";
import type { Baseline, Run } from "../run/state.ts";
import type { Ledger } from "./ledger.ts";

/** What a gate holds a tree to. */
export interface Terms extends Pick<Run, "checks" | "options" | "byproducts"> {
  baseline: Baseline;
  ledger: Ledger;
  /** `all` when the user has asked for this very tree's checks to be run. */
  witnessed: string[] | "all";
  forbidden: string[];
  /** The copy may be why a test failed there, so only the very same error is accepted. */
  baselineInCopy?: boolean;
  /** A gate before the last answers only for what its task broke. */
  last: boolean;
}

/** The working tree that a gate judges. */
export interface Site extends Bench {
  snapshots: Snapshots;
}
