import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { claudeExecutable, hostPackage } from "./paths.ts";

const name = "@anthropic-ai/claude-code";
const readManifest = (folder: string) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** Installs the pinned Claude Code, unless it is there already. */
export async function installHost(): Promise<void> {
  const pinned = readManifest(hostPackage).dependencies[name];
  if (existsSync(claudeExecutable) && readManifest(join(hostPackage, "node_modules", name)).version === pinned) return;
  console.error(`Installing Claude Code ${pinned} in tests/host/node_modules`);
  // Its install script is what puts the native executable in place.
  await execa("npm", ["ci", "--ignore-scripts=false", "--no-audit", "--no-fund"], { cwd: hostPackage });
}
