import { type Check, scriptsOf } from "../check.ts";
import { checksOfStep } from "../ci/checks.ts";
import type { CiStep } from "../ci/steps.ts";
import { wordsInName } from "../commands/tools.ts";
import { list } from "../pattern.ts";

/** Tests under such a name may use real services, so Pawl never chooses them itself. */
export const NEED_SERVICES = list("e2e, browser, integration, smoke, live, docker");

/** The suites of that kind that CI runs, and that none of the `checks` names. */
export function suitesLeftToCi(ci: CiStep[], checks: Check[]): string[] {
  const named = checks.flatMap(scriptsOf).flatMap(wordsInName);
  const isLeft = (word: string) => NEED_SERVICES.includes(word) && !named.includes(word);
  const suites = ci
    .flatMap(checksOfStep)
    .filter(({ purpose, enforced }) => purpose === "test" && enforced)
    .filter(({ tool, args }) => wordsInName(`${tool} ${selectionIn(args)}`).some(isLeft))
    .map(({ tool, args }) => [tool, ...args].join(" "));
  return [...new Set(suites)];
}

/** Only tags and features: a check may well find the tests in a folder that CI names. */
function selectionIn(args: string[]): string {
  const selections = args.join(" ").match(/(?:^| )(?:--?tags|--features)[ =]\S+/g);
  return selections?.join(" ") ?? "";
}
