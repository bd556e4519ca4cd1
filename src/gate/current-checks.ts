import type { Check } from "../checks/check.ts";
import { defineCommand, detectProject } from "../checks/detect/project.ts";

import type { CurrentChecks } from "./select-checks.ts";

/** Detects the checks again. Throws a `UserError` if a file that defines them cannot be read. */
export function currentChecks(
  root: string,
  run: { checks: Check[]; options: { checks: string[] } },
): CurrentChecks & { leftToCi: string[] } {
  const { checks: detected, leftToCi } = detectProject(root, run.options.checks);
  const today = (check: Check): Check => {
    const same = detected.find(
      ({ command, source }) => command === check.command && source === check.source,
    );
    return { ...check, definition: same?.definition ?? defineCommand(root, check.command) };
  };
  return { shown: run.checks.map(today), detected, leftToCi };
}
