import type { CheckResult } from "./result.ts";

/** One thing that fails: a test where the output names one, or else a whole check. */
export interface Failure {
  /** The same for the same test or check at every gate. */
  key: string;
  subject: string;
  test?: string;
  result: CheckResult;
}

export function failuresOf(result: CheckResult): Failure[] {
  if (result.outcome === "pass") return [];
  const tests = result.failedTests.map((test) => ({ key: `${result.id}:${test}`, subject: test, test, result }));
  const whole = { key: `${result.id}:`, subject: result.command, result };
  return result.outcome === "fail" && tests.length > 0 ? tests : [...tests, whole];
}

/** Whether a failure's key belongs to this check. */
export function isKeyOf(check: { id: string }, key: string): boolean {
  return key.startsWith(`${check.id}:`);
}
