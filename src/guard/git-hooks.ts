import type { Invocation } from "../lib/shell/invocations.ts";
import { readOptions } from "../lib/shell/options.ts";
import type { GitCall } from "./git-call.ts";

/** The verbs that a hook can refuse. */
const RUN_HOOKS = ["commit", "push", "merge", "pull", "rebase", "am", "cherry-pick", "revert"];
const VALUED = "-m --message -F --file -C -c -t --author --date --trailer".split(" ");
/** These take a value only if it is attached, as in `-uno`. */
const ATTACHED_VALUE = /^(-[a-z]*?[uS]).+/;
const HOOKS_PATH = /core\.hooksPath/i;

/** The variables by which husky, lefthook, pre-commit and their like are switched off. */
const SWITCHED_OFF = [
  /^(HUSKY|LEFTHOOK)=(0|false)$/,
  /^(HUSKY_SKIP_HOOKS|SKIP_SIMPLE_GIT_HOOKS|OVERCOMMIT_DISABLE)=(1|true)$/,
  /^(SKIP|PREK_SKIP|LEFTHOOK_EXCLUDE)=./,
  /^GIT_CONFIG_(KEY_\d+|PARAMETERS)=.*core\.hooksPath/i,
];

/** Whether the call would bypass the project's git hooks, or switch them off. */
export function skipsHooks(
  { verb, args, globals }: GitCall,
  variables: Invocation["variables"],
): boolean {
  if (verb === "config") return movesHooks(args);
  const plain = args.map((arg) =>
    verb === "commit" && !/^-[a-z]*m/.test(arg) ? arg.replace(ATTACHED_VALUE, "$1") : arg,
  );
  const { has } = readOptions(plain, VALUED, { abbreviated: true });
  if (!RUN_HOOKS.includes(verb) || has("--dry-run") || (verb === "push" && has("-n"))) return false;
  if (has("--no-verify") || (["commit", "am"].includes(verb) && has("-n"))) return true;
  const assignments = [...(variables ?? [])].map(([name, [value]]) => `${name}=${value}`);
  return (
    globals.some((word) => HOOKS_PATH.test(word)) ||
    assignments.some((assignment) => SWITCHED_OFF.some((pattern) => pattern.test(assignment)))
  );
}

/** That switches a hook on, and so needs no denial. */
export function makesExecutable({ words: [program, mode = ""] }: Invocation): boolean {
  return program === "chmod" && /^(?:[ugoa]*\+[rwx]+|0?[57][0-7]{2})$/.test(mode);
}

/**
 * Whether `git config` unsets or redirects the hooks. Pointing at a folder such as `.githooks` is
 * normal set-up, and allowed.
 */
function movesHooks(args: string[]): boolean {
  const { has, operands } = readOptions(args, ["-f", "--file"]);
  const at = operands.findIndex((word) => HOOKS_PATH.test(word));
  if (at < 0) return false;
  const folder = operands[at + 1];
  if (has("--unset", "--unset-all") || operands[0] === "unset") return true;
  return folder !== undefined && !/^(\.\/)?[\w./-]*(?<!no-?)(hooks|husky)[\w./-]*$/.test(folder);
}
