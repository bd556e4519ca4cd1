import type { Check, CheckKind } from "./check.ts";
import type { Folder } from "./folder.ts";
import type { Pattern } from "./pattern.ts";
import type { OutputPatterns } from "./runner.ts";

/** All that Pawl knows of one language or build tool. Every part is optional. */
export interface Stack {
  /** The names of the files that make a folder a package. */
  manifests?: string[];
  /** The usual checks of a folder; undefined if it does not use the stack. */
  detect?(folder: Folder, pick: PickCommand): Detected | undefined;
  /** Its tasks usually wrap another stack's commands, so they only add missing kinds of check. */
  fillsGapsOnly?: boolean;
  packages?: PackageRules;
  tasks?: TaskRules;
  commands?: CommandRules;
  output?: OutputPatterns;
  /** Makes the stack's tools do their work again, and not replay a stored result. */
  disableCaches?(launch: Launch): { env?: Record<string, string>; shellPrefix?: string };
  copy?: CopyRules;
}

/** The id depends on the check alone, so that it stays the same when another stack appears. */
export type Candidate = Pick<Check, "id" | "kind" | "command" | "guessed">;

export interface Detected {
  /** For the user, such as `Node (pnpm)`. */
  labels: string[];
  checks: Candidate[];
}

/** Gives the first of the commands that is fit to be a check: it ends, and deploys nothing. */
export type PickCommand = (kind: CheckKind, commands: string[]) => string | undefined;

/** What decides whether a package below the project's root gets checks of its own. */
export interface PackageRules {
  /** Whether a build file in a folder above includes this package. */
  isBuiltFromAbove?(folder: Folder, name: string): boolean;
  /** For a stack that has a test command whether or not there are tests. */
  hasTests?(folder: Folder): boolean;
  /** Whether the checks could run here; undefined if that cannot be told. */
  isInstalled?(folder: Folder): boolean | undefined;
  /** Programs that need that installation, also where a CI file gives the command. */
  programs?: string[];
  /** The packages that the root lists as its own, and those that it excludes. */
  workspace?(project: Folder): { members: string[]; excludes(dir: string): boolean };
  /** What a tool takes in, if it searches every folder below the one that it runs in. */
  searchScope?(tool: string, folder: Folder, words: string[]): SearchScope | undefined;
}

/** Globs. An empty `only` means everything. */
export interface SearchScope {
  only: string[];
  except: string[];
}

/** Tasks are the commands that a project names itself: package scripts, Make targets. */
export interface TaskRules {
  /** The tasks that could be checks. `toolOf` names the known tool that a command runs. */
  list?(project: Folder, dir: string, toolOf: (words: string[]) => string | undefined): Task[];
  /** The parts that one simple command, run in `dir`, refers to directly. */
  resolve?(project: Folder, dir: string, words: string[]): Part[];
  /** The shell text of every task. */
  scripts?(project: Folder, dir: string): string[];
  /** Programs that take a task's name. */
  runners?: string[];
  /** Their subcommands that come before the name, and their options that take a value. */
  beforeName?: string[];
  optionsWithValue?: string[];
  /** The task that the word at `args[at]` names; undefined for a command of the runner's own. */
  nameAt?(program: string, args: string[], at: number): string | undefined;
}

export interface Task {
  id: string;
  /** The script's, target's or file's name; empty for a tool that is called directly. */
  name: string;
  command: string;
  /** The key of its `Part`. Absent for a command that has no name in the project. */
  part?: string;
  /** The tools that it calls, each as a command, for when the rest of it is already a check. */
  pieces?: Task[];
}

/** One entry of a check's definition: a script, a rule or a variable. */
export interface Part {
  key: string;
  value: string;
  /** Shell text that it runs in turn, and the folder that it runs in. */
  runs?: { script: string; dir: string };
}

export type Purpose = "typecheck" | "lint" | "test";

/** What a check must not do. */
export type Effect = "deploys" | "keepsRunning" | "installs" | "writes";

/** How to read the stack's programs in a script or a CI file. */
export interface CommandRules {
  /** Checking tools, each with its subcommand. The first that fits a command is taken. */
  tools?: Partial<Record<Purpose, string[]>>;
  aliases?: Record<string, string>;
  /** Words that show the purpose of a task with one of them in its name. */
  taskWords?: Partial<Record<Purpose, string[]>>;
  /** Tools that need a browser or environments of their own, and are never an extra check. */
  needSetup?: string[];
  /** Tools that would run the same tests again on another runtime. */
  otherRuntimes?: string[];
  /** Tools whose first operand may be a mode, such as `watch`, and not a path. */
  haveModes?: string[];
  /** Where installed programs are, from the package's folder or one above. */
  binFolders?: string[];
  /** Programs that run the file which follows. */
  interpreters?: Pattern[];
  /** The same, for programs that a CI file more often uses for something else. */
  loaders?: string[];
  /** The first words of a command that starts a tool, such as `uv run`. */
  launchers?: Pattern[];
  /** Programs whose later words may be a command that belongs in a check's definition. */
  wrappers?: string[];
  /** Programs each of whose arguments is a whole command. */
  multiplexers?: string[];
  /** Programs that run a task in every package of the stack, listed in a workspace or not. */
  monorepoRunners?: string[];
  /** The first words of the commands that have each effect. */
  effects?: Partial<Record<Effect, Pattern[]>>;
  /** Whether a checking tool, run in `dir`, may write code that the tests load. */
  generates?(tool: string, args: string[], project: Folder, dir: string): boolean;
  /**
   * Options that leave tests or files out, that forgive failures, and that add strictness.
   * `widening` ones, each with its value, are worth taking over from CI.
   */
  options?: Partial<Record<"excluding" | "lenient" | "strict" | "widening", Pattern[]>>;
  /** The names of what options such as `--all-features` switch on in a folder. */
  switchedOnBy?(options: string[], folder: Folder): string[];
  /** The command that a CI action runs, by a part of the action's name. */
  ciActions?: Record<string, string>;
  /** The command that a pre-commit hook runs, by a glob for the hook's id. */
  preCommitHooks?: Record<string, string>;
}

export type Variables = Record<string, string | undefined>;

/** A check's command that is about to start. */
export interface Launch {
  command: string;
  cwd: string;
  env: Variables;
  /** An empty folder that is removed afterwards. */
  spare: string;
}

/** What the stack needs in order to work in a copy of the project. */
export interface CopyRules {
  /** Files that its tools look for in every folder above the one that they run in. */
  foundAbove?: string[];
  /** The names of files that may refer to a folder outside the project by a relative path. */
  filesWithPaths?: Pattern[];
  /** A folder of installed dependencies has one of these names, or holds one of these files. */
  dependencyFolders?: string[];
  dependencyMarkers?: string[];
  /** Paths of installed code, which never names the project's folder and is not searched for it. */
  installedCode?: RegExp[];
  /** Folders that a tool checks against the sources, so that they can stay between uses. */
  caches?: Pattern[];
  /** Globs in a dependency folder, for files that tell a build which of its outputs are current. */
  buildRecords?: string[];
  /** Whether an ignored path is a build that could outlive its sources, and is not copied. */
  isBuiltAnew?(path: string): boolean;
  /** The dependency folders that a check in `root` would use, by the variables that name them. */
  activeDependencies?(root: string, env: Variables): Record<string, string>;
  /** Called when the copy's files have been written, which began at the time `since`. */
  afterCheckout?(top: string, files: string[], since: number): void;
  /** The archives outside the project, at `top` with these `files`, that hold its packages. */
  archives?(top: string, files: string[]): string[];
  /** Called when the copy is complete, before any command runs in it. */
  prepare?(copy: Pick<CopyFacts, "original" | "folder" | "copied">): void;
  /** What to set so that a command uses the copy, and nothing of the project's. */
  variables?(copy: CopyFacts): Variables;
}

export interface CopyFacts {
  /** The project, and the folder that holds its copy. */
  original: string;
  folder: string;
  /** The top of the copy's working tree, and its files relative to that. */
  top: string;
  files: string[];
  /** The original paths of what was copied beside them. */
  copied: string[];
  /** The user's variables, and those of them that were changed to name the copy. */
  inherited: Variables;
  relocated: Variables;
}
