/** A tool call. Paths are absolute. */
export type Action =
  { kind: "shell"; command: string; cwd: string } | { kind: "write"; path: string };

/** Where an action takes place, and the patterns of the paths that it may not change. */
export type GuardContext = {
  root: string;
  gitDir?: string;
  home: string;
  forbidden: string[];
  /** The files of the git hooks that the user had installed. */
  hooks?: string[];
  /** Names that differ only in case are one file, as on macOS. */
  ignoresCase?: boolean;
  /** Slow, so it is a function. Without it, any file may hold the user's work. */
  ownership?: () => Ownership;
};

/** The files that git tracks, and those of them with uncommitted edits of the user's. Absolute. */
export type Ownership = { tracked: string[]; usersEdits: string[] };

/** A write or a removal. `path` is absolute, and may be a glob. */
export type PathChange = { path: string; recursive: boolean };
