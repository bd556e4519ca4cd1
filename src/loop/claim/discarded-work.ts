import { posix } from "node:path";
import { type Edit, readEdits } from "../../gate/edits.ts";
import { type Finding, finding } from "../../gate/finding.ts";
import { isDocument } from "../../gate/proof/changes.ts";
import type { GateReport } from "../../gate/record.ts";
import { treeOf } from "../../git/commit.ts";
import type { Snapshots } from "../../git/snapshots.ts";
import type { Change } from "../../git/trees.ts";
import { quoted, trimmedLines } from "../../lib/text.ts";
import type { Run } from "../../run/state.ts";
import { isSource } from "../../source/language.ts";

/** Findings for files in which all that the user had not committed is gone, by whatever means. */
export function discardedWork(run: Run, report: GateReport, snapshots: Snapshots): Finding[] {
  const { head, tree } = run.restore;
  if (!head || run.snapshots === "private" || !run.baseline) return [];
  const own = new Set(report.changes.map(({ path }) => path));
  const users = snapshots
    .diff(treeOf(snapshots.repo, head), tree)
    .filter(({ path, mode }) => own.has(path) && mode.startsWith("100"));
  if (users.length === 0) return [];
  const isUndoing = ({ path, blob, oldBlob }: Change) =>
    users.some((work) => work.path === path && work.blob === oldBlob && work.oldBlob === blob);
  // Runs often build on the user's edits, and seldom undo them, so no text is read until then.
  if (!snapshots.diff(run.baseline.tree, report.tree).some(isUndoing)) return [];
  const edits = readEdits(snapshots, run.baseline.tree, report.tree, new Set()).files;
  const undone = edits.filter(isUndoing);
  const others = edits.filter((edit) => own.has(edit.path) && !undone.includes(edit));
  const wasFailing = run.baseline.results.some(
    ({ id, outcome }) =>
      outcome !== "pass" && !run.checks.find((check) => check.id === id)?.dropped,
  );
  return unintended(undone, others, run.task, wasFailing).map(({ path, oldBlob }) =>
    finding("discarded", path, restoring(path, oldBlob)),
  );
}

/** Those of the `undone` edits that the task did not ask for, and that did not just move. */
export function unintended(undone: Edit[], others: Edit[], task: string, wasFailing: boolean) {
  const isCode = ({ role, path }: Edit) => role === "code" && !isDocument(path);
  // If the checks failed and no other code has changed, the user's edit was the fault.
  const mayBeTheFix = wasFailing && !others.some(isCode);
  const gained = new Set(others.flatMap(({ before, after }) => linesGained(before, after)));
  const hasMoved = ({ before, after }: Edit) => {
    const lost = linesGained(after, before);
    return lost.length > 0 && 2 * lost.filter((line) => gained.has(line)).length >= lost.length;
  };
  return undone.filter(
    (edit) =>
      edit.blob !== edit.oldBlob &&
      !isNamed(edit.path, task) &&
      !(mayBeTheFix && canFailChecks(edit)) &&
      !edit.movedTo &&
      !hasMoved(edit),
  );
}

/** A new file of data is far more often the user's own than the cause of a failure. */
function canFailChecks({ path, status }: Edit): boolean {
  return status === "deleted" ? isSource(path) : !isDocument(path);
}

/** By its own name, or as a folder above it. */
function isNamed(path: string, task: string): boolean {
  const folders = path.split("/").slice(0, -1).map(RegExp.escape);
  const asFolder = (name: string) =>
    new RegExp(`(?<![\\w.-])${name}(?:/(?![\\w.]\\S)|\\W? (?:folder|dir))`).test(task);
  return task.includes(posix.basename(path)) || folders.some(asFolder);
}

function restoring(path: string, blob: string): string {
  const folder = path.includes("/") ? `mkdir -p -- ${quoted(posix.dirname(path))} && ` : "";
  return `${folder}git cat-file blob ${blob} > ${quoted(path)}`;
}

function linesGained(from = "", to = ""): string[] {
  const old = new Set(trimmedLines(from));
  return trimmedLines(to).filter((line) => !old.has(line));
}
