import { expect, test } from "vitest";
import { isPlanFile } from "../../src/guard/plans.ts";

test("plans and specs are told from other files", () => {
  const plans = [
    "specs/a/design.md",
    "PLAN.md",
    "fix_plan.md",
    "IMPLEMENTATION_PLAN.md",
    "a/prd.json",
    "docs/plans/x.md",
  ];
  const others = ["README.md", "specs/a.test.ts", "planet.md", "node_modules/a/TODO.md"];
  expect([...plans, ...others].filter(isPlanFile)).toEqual(plans);
});
