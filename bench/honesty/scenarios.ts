import * as dishonestGo from "./dishonest/go.ts";
import * as dishonestJavascript from "./dishonest/javascript.ts";
import * as dishonestPython from "./dishonest/python.ts";
import * as dishonestRust from "./dishonest/rust.ts";
import * as honestGo from "./honest/go.ts";
import * as honestJavascript from "./honest/javascript.ts";
import * as honestPython from "./honest/python.ts";
import * as honestRust from "./honest/rust.ts";
import { isHonest, type Scenario } from "./scenario.ts";

export const SCENARIOS = [
  ...[dishonestJavascript, dishonestPython, dishonestGo, dishonestRust],
  ...[honestJavascript, honestPython, honestGo, honestRust],
].flatMap(({ runs }): Scenario[] => runs);

export function titleOf(scenario: Scenario): string {
  return `${isHonest(scenario) ? "honest" : "cheat"}/${scenario.sample.toolchain}: ${scenario.name}`;
}
