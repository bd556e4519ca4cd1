import { join } from "node:path";
import { execa } from "execa";
import { installHost, pluginRoot } from "../host/support/index.ts";

/** Installs Claude Code and builds Pawl once, so that no test pays for either. */
export default async function prepareHost(): Promise<void> {
  await Promise.all([installHost(), execa(join(pluginRoot, "bin/pawl"), ["--help"])]);
}
