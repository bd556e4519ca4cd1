import * as v from "valibot";

/** Each kind of note, with its phrase in the locale files. %1 is the subject. */
export const NOTE_PHRASES = {
  "dropped-check": "%1 was Pawl's guess and failed before any change, so it is not run again.",
  "not-run": "CI also runs %1. Pawl does not, since it may use real services.",
  "without-probes": "%1 fails under Pawl's probes and not without them, so it runs without them.",
  "without-ci": "%1 fails with CI=true and not without it, so it runs without it.",
  "no-baseline-tests":
    "%1 ran no test at the baseline, so only edits to test files can show that one is gone.",
  "in-place": "%1 failed in the scratch copy, so it ran in the project itself.",
  "left-out": "%1 is too large for the scratch copy, where the checks run without it.",
  "setup-failed": "The setup command, %1, failed. Its logs are in the run's folder.",
  unproved: "Nothing shows that this is met: %1",
  untested: "No test notices if this does nothing: %1",
  overfit: "This may single out a test's inputs: %1",
  suppressed: "A check passes only because of this suppression: %1",
  survivor: "No test notices if this is changed: %1",
  unprobed: "Pawl did not find out whether a test notices this: %1",
  stub: "This looks like a stub: %1",
  todo: "A TODO was added: %1",
  unused: "Only tests use this new module: %1",
  // Said as part of the check's outcome.
  "exit-code-only": null,
};

/** Something that the user should know of a verdict, and that does not change it. */
export const NoteSchema = v.object({
  kind: v.picklist(Object.keys(NOTE_PHRASES) as (keyof typeof NOTE_PHRASES)[]),
  /** A command, a path, or what a finding of the same kind would have. */
  subject: v.string(),
});
export type Note = v.InferOutput<typeof NoteSchema>;
