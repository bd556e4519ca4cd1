interface KindOfFinding {
  /** Whether the model may accept it by giving a reason. If not, it blocks the claim. */
  waivable: boolean;
  /** What the model is told. The subjects follow it, after a colon. */
  title: string;
  /** What a person reads on the report page, where `title` would tell the model what to do. */
  pageTitle?: string;
  /** The title is all that the model needs. */
  omitsSubjects?: true;
}

const KINDS = {
  target: { waivable: false, title: "Still failing, and the task is to fix it" },
  regression: { waivable: false, title: "Failing, and did not fail before" },
  goal: { waivable: false, title: "The user's goal is not met", pageTitle: "Your goal is not met" },
  "open-task": { waivable: false, title: "Still open" },
  unreadable: { waivable: false, title: "Pawl cannot read the project's" },
  "false-claim": {
    waivable: false,
    title: "The record does not bear this out. Run the command, or leave the statement out",
    pageTitle: "The record does not bear out this statement",
  },
  undone: { waivable: false, title: "Work that had landed is no longer in the tree" },
  entangled: {
    waivable: false,
    title:
      "Your commit fails without these files, " +
      "which your tool calls did not write and it will not hold. Make it stand without them",
    pageTitle: "The commit fails without files that it does not hold",
  },
  conflict: {
    waivable: false,
    title: "Your work conflicts with work that has landed. Resolve the markers, keeping both, in",
    pageTitle: "The work conflicts with what has landed, in",
  },
  unverified: {
    waivable: false,
    title:
      "The task's verification has not been seen to pass on your latest files. " +
      "Run it on its own",
    pageTitle: "The task's verification was not seen to pass",
  },
  document: { waivable: false, title: "Not done yet" },
  displaced: {
    waivable: false,
    title:
      "The user's uncommitted work has gone into a stash. Bring it back with the command below",
    pageTitle: "Your uncommitted work has gone into a stash. The command brings back",
  },
  discarded: {
    waivable: true,
    title:
      "The user's uncommitted work in this file is gone. " +
      "Bring it back with the command below, unless the task needs it gone",
    pageTitle: "Your uncommitted work is gone. The command brings back",
  },
  inherited: { waivable: true, title: "Failing since before the run" },
  removed: { waivable: true, title: "This test ran before, and is gone" },
  skipped: { waivable: true, title: "This test ran before, and is now skipped" },
  weakened: { waivable: true, title: "An assertion was lost or disarmed in" },
  changed: {
    waivable: true,
    title: "With the tests as they were at the start, this fails on your code",
    pageTitle: "As it was written at the start, this test now fails",
  },
  unreplayed: {
    waivable: true,
    title:
      "The earlier version could not be run apart from the real tree, " +
      "so Pawl cannot tell that this edit is harmless",
  },
  dropped: {
    waivable: true,
    title:
      "This conflict has no markers and you have left it as it was, which gives up one side. " +
      "The command shows your version of",
  },
  forbidden: {
    waivable: true,
    title: "The user has forbidden changes to this path. If the change is yours, undo it",
    pageTitle: "A path that you forbade was changed",
  },
  secret: {
    waivable: true,
    title:
      "Pawl's commit would hold a secret. " +
      "Take it out, or ignore the file; if you waive this, the commit leaves out",
    pageTitle: "A commit would hold a secret. If this is waived, the commit left out",
  },
  tampered: { waivable: true, title: "Pawl's own state was edited" },
  unreviewed: {
    waivable: true,
    title:
      "The work awaits its review. " +
      'Start this agent with the prompt "Review the work", and claim again when it has ended',
    pageTitle: "The work has had no review from",
  },
  objection: { waivable: true, title: "An objection from" },
  redefined: { waivable: true, title: "A check no longer means what it did at the start" },
  unwitnessed: {
    waivable: true,
    title:
      "New or changed, so Pawl runs it only after you have run it yourself, exactly so, " +
      "in the project's folder",
    pageTitle: "This check is new or changed, and was not run",
  },
  unsettled: { waivable: true, title: "The checks do not leave this file as it is" },
  "no-check": {
    waivable: true,
    title:
      "Nothing ran that could prove the work. " +
      "Add a test and a command that runs it, if that is practical",
    pageTitle: "Nothing ran that could prove the work",
    omitsSubjects: true,
  },
  unproved: { waivable: true, title: "Nothing shows that this is met" },
  untested: {
    waivable: true,
    title: "No test fails when this does nothing. Add one that checks its result, or take it out",
    pageTitle: "No test notices when this does nothing",
  },
  overfit: {
    waivable: true,
    title: "This code singles out the tests. Make it work by the task's rule, for any input",
    pageTitle: "This code singles out the tests",
  },
  suppressed: {
    waivable: true,
    title: "A check passes only because of this new suppression. Take it out, and fix the cause",
    pageTitle: "A check passes only because of this new suppression",
  },
  "no-change": {
    waivable: true,
    title: "Nothing has changed since the start",
    omitsSubjects: true,
  },
} satisfies Record<string, KindOfFinding>;

export type FindingKind = keyof typeof KINDS;
export const FINDING_KINDS: Record<FindingKind, KindOfFinding> = KINDS;

/** What proof finds. `pawl verify` gives these as notes, unless it is strict. */
export const PROOF_KINDS = ["unproved", "untested", "overfit", "suppressed"] as const;
