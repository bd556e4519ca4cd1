import { join, resolve } from "node:path";

export const pluginRoot = resolve(import.meta.dirname, "../../..");
export const hostPackage = join(pluginRoot, "tests/host");
/** The pinned Claude Code. A `claude` on PATH is never run. */
export const claudeExecutable = join(hostPackage, "node_modules/.bin/claude");
