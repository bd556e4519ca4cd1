import * as v from "valibot";
import { CHECK_KINDS } from "./check.ts";

export const CheckResultSchema = v.object({
  id: v.string(),
  kind: v.picklist(CHECK_KINDS),
  command: v.string(),
  /** The last three are checks that Pawl had to end: out of time, waiting for changes, or filling the disk. */
  outcome: v.picklist(["pass", "fail", "timeout", "watch-mode", "flood"]),
  ms: v.number(),
  /** Relative to the project. */
  log: v.string(),
  failedTests: v.array(v.string()),
  excerpt: v.string(),
  signature: v.string(),
  testsRun: v.nullable(v.number()),
});
export type CheckResult = v.InferOutput<typeof CheckResultSchema>;
