import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Project } from "./project.ts";

// While this marker exists, hooks/gate.sh passes on nothing but Pawl's own commands.
const MARKER = "off";

export function hooksAreOff(project: Project): boolean {
  return existsSync(join(project.home, MARKER));
}

export function switchHooksOff(project: Project): void {
  project.prepare();
  writeFileSync(join(project.home, MARKER), "");
}

export function switchHooksOn(project: Project): void {
  rmSync(join(project.home, MARKER), { force: true });
}
