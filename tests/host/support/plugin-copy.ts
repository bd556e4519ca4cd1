import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "./clean-up.ts";
import { pluginRoot } from "./paths.ts";

const launcherParts = [".claude-plugin", "bin", "hooks", "package.json", "package-lock.json", "tsconfig.json"];
const engineParts = ["agents", "commands", "probes", "skills", "src", "templates"];

/** Pawl as a user gets it: nothing installed, nothing built, and under a path with spaces. */
export function copyPlugin({ withEngine = true } = {}): string {
  const copy = join(temporaryFolder(), "my plugins", "pawl copy");
  for (const part of withEngine ? [...launcherParts, ...engineParts] : launcherParts) {
    if (existsSync(join(pluginRoot, part))) cpSync(join(pluginRoot, part), join(copy, part), { recursive: true });
  }
  return copy;
}
