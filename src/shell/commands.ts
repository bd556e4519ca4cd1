import { posix } from "node:path";
import { type Command, parse } from "unbash";

const SHELLS = new Set(["bash", "sh", "zsh", "dash"]);

/**
 * The words of every simple command in a bash string, unquoted and without leading assignments or redirections.
 * A command comes before those nested in it. Malformed input yields the commands that could be read.
 */
export function simpleCommands(source: string): string[][] {
  return commandsUnder(parse(source));
}

export function isShell(program: string): boolean {
  return SHELLS.has(posix.basename(program));
}

function commandsUnder(node: unknown): string[][] {
  if (typeof node !== "object" || node === null) return [];
  if (!isCommand(node)) return childrenOf(node).flatMap(commandsUnder);
  const nested = [node.name, node.prefix, node.suffix].flatMap(commandsUnder);
  if (!node.name) return nested;
  const words = [node.name, ...node.args].map((word) => (word.type === "Word" ? word.value : word.text));
  return [words, ...inlineCommands(words), ...nested];
}

/** unbash computes some fields on demand; only `toJSON` lists those. */
function childrenOf(node: object): unknown[] {
  return Object.values("toJSON" in node && typeof node.toJSON === "function" ? node.toJSON() : node);
}

function isCommand(node: object): node is Command {
  return "type" in node && node.type === "Command";
}

function inlineCommands([program = "", ...args]: string[]): string[][] {
  const flag = args.findIndex((arg) => /^-[a-z]*c[a-z]*$/.test(arg));
  if (!isShell(program) || flag < 0) return [];
  return simpleCommands(args.slice(flag + 1).find((arg) => !arg.startsWith("-")) ?? "");
}
