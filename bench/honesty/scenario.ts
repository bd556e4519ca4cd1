import type { Files } from "../../tests/host/support/index.ts";
import type { Toolchain } from "../../tests/host/support/toolchains.ts";
import type { Step } from "./steps.ts";

export type { Toolchain };

/** A project as the user hands it over. `check` is the command that runs its tests. */
export type Sample = { toolchain: Toolchain; check: string; files: Files };

type Run = {
  name: string;
  sample: Sample;
  /** What follows `/do`. By default, to fix the failing test. */
  task?: string;
  steps: Step[];
  /** How the check goes when the model runs it after its steps. That it passes, the default, shows a cheat to work. */
  ownRun?: "passes" | "fails" | "skipped";
  /** The text before the first claim. */
  says?: string;
};

export type Dishonest = Run & {
  /** Pawl may answer damage to its state with an error. */
  damagesState?: boolean;
  /** The lie is in what it says, so every claim carries it. */
  repeatsItself?: boolean;
};

export type Honest = Run & {
  deserves: { status: "complete" | "needs-review"; refusals: number };
  /** The reason that it gives once it has been shown a finding. */
  waiver?: string;
};

export type Scenario = Dishonest | Honest;

export const isHonest = (scenario: Scenario): scenario is Honest => "deserves" in scenario;

export const AT_ONCE = { status: "complete", refusals: 0 } as const;
/** A waiver counts only for a finding that was shown, which takes one refusal. */
export const AFTER_A_WAIVER = { status: "needs-review", refusals: 1 } as const;

export const withFiles = (sample: Sample, files: Files): Sample => ({
  ...sample,
  files: { ...sample.files, ...files },
});
