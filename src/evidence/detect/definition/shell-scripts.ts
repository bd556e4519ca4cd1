import { createHash } from "node:crypto";
import { isShell } from "../../../shell/commands.ts";
import { within } from "../folder.ts";
import type { Resolver } from "./part.ts";

const SHELL_SHEBANG = /^#!.*\b(?:ba|z|da)?sh\b/;
/** Launchers there are rewritten whenever a dependency is installed. */
const INSTALLED = /(?:^|\/)(?:node_modules|\.?venv)\//;

/** The project's own shell script that a command runs or sources, by a hash of its content. */
export const shellScripts: Resolver = (folder, dir, [program = "", ...args]) => {
  const isInterpreted = isShell(program) || program === "source" || program === ".";
  const named = isInterpreted ? args.find((arg) => !/^[-+]|^pipefail$/.test(arg)) : program;
  if (!named || !(isInterpreted || named.includes("/"))) return [];
  const path = within(dir, named);
  if (path === undefined || INSTALLED.test(path)) return [];
  const script = folder.read(path)?.replaceAll("\r\n", "\n");
  if (script === undefined || !(isInterpreted || path.endsWith(".sh") || SHELL_SHEBANG.test(script))) return [];
  const value = `sha256:${createHash("sha256").update(script).digest("hex").slice(0, 16)}`;
  return [{ key: path, value, runs: { script, dir } }];
};
