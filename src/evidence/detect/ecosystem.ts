import type { Check } from "../check.ts";
import type { Folder } from "./folder.ts";

/** The id depends on the check alone, so that it stays the same when another ecosystem appears. */
export type Candidate = Pick<Check, "id" | "kind" | "command">;

export interface Ecosystem {
  stack: string[];
  checks: Candidate[];
}

/** Gives undefined when the folder does not use the ecosystem. */
export type Detector = (folder: Folder) => Ecosystem | undefined;

/** The usual names of package scripts and Make targets for each kind of check, most preferred first. */
export const USUAL_NAMES = [
  ["typecheck", ["typecheck", "type-check", "check-types", "check:types", "types:check", "test:types", "tsc"]],
  ["lint", ["lint:check", "lint:ci", "lint", "eslint"]],
  ["test", ["test", "tests", "test:ci", "test:run", "test:unit"]],
  ["build", ["build", "compile"]],
] as const;
