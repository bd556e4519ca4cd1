import { posix } from "node:path";
import { ANY_DEPTH } from "../lib/shell/find.ts";
import { type Invocation, invocations } from "../lib/shell/invocations.ts";
import { UNKNOWN } from "../lib/shell/words.ts";
import type { Action, GuardContext, PathChange } from "./action.ts";
import { fixedPartOf, forbiddenBy } from "./forbidden.ts";
import { gitCall } from "./git-call.ts";
import { makesExecutable, skipsHooks } from "./git-hooks.ts";
import { discardsWork, forcePushes, pawlRefChanged } from "./git-rules.ts";
import { affects } from "./glob.ts";
import { changesBy } from "./path-changes.ts";
import { controllingCommand } from "./pawl-command.ts";
import { mayWriteSettings, SETTINGS_FILE } from "./settings-file.ts";
import { undoesOwnEdits } from "./undo.ts";

export type { Action };

/** `subject` is the path, ref or command at fault. A path in the project is relative to it. */
export type Denial = {
  rule: "state" | "pawl-command" | "forbidden" | "force-push" | "discard" | "skip-hooks";
  subject: string;
};

/**
 * The first reason to deny an action. Only the text of a command is read, so the lack of a denial
 * does not mean that it is safe.
 */
export function denialOf(action: Action, context: GuardContext): Denial | undefined {
  if (action.kind === "write")
    return denialOfChange({ path: posix.normalize(action.path), recursive: false }, context);
  const calls = invocations(action.command, action.cwd, knownValues(context));
  return [
    ...calls.flatMap((call) => [
      denialOfCommand(call, context),
      ...changesBy(call).map((change) =>
        denialOfChange(change, makesExecutable(call) ? { ...context, hooks: [] } : context),
      ),
    ]),
    mayWriteSettings(action.command, calls) ? deny("state", SETTINGS_FILE) : undefined,
  ].find((denial) => denial !== undefined);
}

function knownValues({ root, gitDir = UNKNOWN, home }: GuardContext): Record<string, string> {
  return {
    HOME: home,
    CLAUDE_PROJECT_DIR: root,
    "$(git rev-parse --show-toplevel)": root,
    "$(git rev-parse --git-dir)": gitDir,
    "$(which pawl)": "pawl",
    "$(command -v pawl)": "pawl",
  };
}

function denialOfCommand(call: Invocation, { ownership }: GuardContext): Denial | undefined {
  const name = controllingCommand(call.words);
  if (name) return deny("pawl-command", `pawl ${name}`);
  const git = gitCall(call);
  if (!git) return undefined;
  const ref = pawlRefChanged(git);
  if (ref) return deny("state", ref);
  const command = ["git", git.verb, ...git.args].join(" ");
  if (forcePushes(git)) return deny("force-push", command);
  if (skipsHooks(git, call.variables)) return deny("skip-hooks", command);
  if (!discardsWork(git) || (ownership && undoesOwnEdits(git, call.variables, ownership)))
    return undefined;
  return deny("discard", command);
}

function denialOfChange(change: PathChange, context: GuardContext): Denial | undefined {
  const asSpelled = denialOfSpelling(change, context);
  if (asSpelled || !context.ignoresCase) return asSpelled;
  const fold = (text: string) => text.toLowerCase();
  return denialOfSpelling(
    { ...change, path: fold(change.path) },
    {
      root: fold(context.root),
      home: fold(context.home),
      gitDir: context.gitDir?.toLowerCase(),
      forbidden: context.forbidden.map(fold),
      hooks: context.hooks?.map(fold),
    },
  );
}

function denialOfSpelling(change: PathChange, context: GuardContext): Denial | undefined {
  const relative = posix.relative(context.root, change.path);
  const subject = relative.startsWith("..") ? change.path : relative || ".";
  // A settings file is known by its name, since a link may give it any folder.
  const isSettings = posix.basename(change.path) === SETTINGS_FILE;
  if (isSettings || statePaths(context).some((path) => affects(change, path)))
    return deny("state", subject);
  if (context.hooks?.some((path) => affects(change, path))) return deny("skip-hooks", subject);
  // A recursive change is taken to be to a folder.
  const isForbidden =
    forbiddenBy(change.recursive ? `${relative}/` : relative, context.forbidden) ||
    context.forbidden.some((pattern) => affectsFixedPart(change, pattern, context));
  return isForbidden ? deny("forbidden", subject) : undefined;
}

/** Whether a glob or a recursive change covers a pattern's fixed part: `src` in `src/*.gen.ts`. */
function affectsFixedPart(
  change: PathChange,
  pattern: string,
  { root, forbidden }: GuardContext,
): boolean {
  const fixed = fixedPartOf(pattern);
  if (fixed === "") return false;
  const coverFixedPart = (patterns: string[]) => forbiddenBy(`${fixed}/`, patterns) !== undefined;
  const isAllForbidden = coverFixedPart([pattern]);
  // A later pattern has allowed it again.
  if (isAllForbidden && !coverFixedPart(forbidden)) return false;
  const relative = posix.relative(root, change.path);
  // `forbiddenBy` has already judged the paths inside.
  if (relative.startsWith(`${fixed}/`)) return false;
  if (!isAllForbidden && (relative.includes("*") || !change.recursive)) return false;
  return affects(change, posix.join(root, fixed));
}

/** Where Pawl's state lives. Some inner files are listed so that `find -name` matches them. */
function statePaths({ root, gitDir, home }: GuardContext): string[] {
  const inProject = ["pawl", "pawl/state.json", "pawl/runs", "STOP_LOOP", SETTINGS_FILE];
  const inGit = gitDir
    ? ["pawl", "refs/pawl", "packed-refs"].map((name) => posix.join(gitDir, name))
    : [];
  return [
    ...inProject.map((name) => posix.join(root, ".claude", name)),
    ...inGit,
    posix.join(home, ".claude", SETTINGS_FILE),
  ];
}

function deny(rule: Denial["rule"], subject: string): Denial {
  return { rule, subject: subject.replaceAll(UNKNOWN, "…").replaceAll(ANY_DEPTH, "**") };
}
