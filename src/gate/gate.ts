import { type CheckRun, resultOf } from "../checks/result.ts";
import type { Change } from "../git/trees.ts";
import { clip } from "../lib/text.ts";
import { newSuppressions } from "../source/suppressions.ts";
import { withAllowed } from "./allow.ts";
import { ownChanges } from "./byproducts.ts";
import { type Edit, MAX_PATCH_CHARS, readEdits } from "./edits.ts";
import {
  capped,
  closingFindings,
  forbiddenChanges,
  hasProof,
  judgeFailures,
} from "./failure-findings.ts";
import type { Finding } from "./finding.ts";
import { finding, isBlocking, stands } from "./finding.ts";
import { judgeGoals } from "./goal/judge-goals.ts";
import { type Ledger, testsIn, titleOf, withGate } from "./ledger.ts";
import { listing } from "./listing.ts";
import { loosenedSettings } from "./old-settings.ts";
import type { Proved } from "./proof/prove.ts";
import { prove } from "./proof/prove.ts";
import type { GateReport } from "./record.ts";
import { redefiningEdits } from "./redefining-edits.ts";
import { replay } from "./replay.ts";
import { withoutForgottenPackages } from "./settings-reach.ts";
import { runUntilStable } from "./stable-results.ts";
import { stillKnown } from "./standing.ts";
import type { Candidate, Site, Terms } from "./terms.ts";
import { judgeTests } from "./test-changes.ts";

/** Judges a tree. The report's baseline does not yet name the new ledger. */
export async function runGate(
  terms: Terms,
  claimed: Candidate,
  site: Site,
): Promise<{ report: GateReport; ledger: Ledger }> {
  const { snapshots } = site;
  const { baseline, last } = terms;
  const stable = await runUntilStable(terms, claimed, site);
  const { tree, runs, selection, byproducts } = stable;
  const seen = testsIn(runs);
  const testFiles = new Set(
    [...Object.values(terms.ledger.tests), ...seen.values()].map(({ file }) => file),
  );
  const edits = readEdits(snapshots, baseline.tree, tree, testFiles);
  const changes = ownChanges(edits.files, byproducts);

  const failures = judgeFailures(runs, terms, edits);
  const ranInFull = (run: CheckRun) =>
    terms.checks.every(({ id, command }) => id !== run.id || last || command === run.command);
  const fullyRun = new Set(
    runs.filter((run) => ranInFull(run) && !failures.broken.includes(run.id)).map(({ id }) => id),
  );
  const ranOrWasDropped = (check: string) =>
    fullyRun.has(check) || (last && [...terms.checks, ...runs].every(({ id }) => id !== check));
  const partial = new Set(
    Object.values(terms.ledger.tests)
      .map(({ check }) => check)
      .filter((check) => !ranOrWasDropped(check)),
  );
  const tests = await judgeTests({
    ledger: terms.ledger,
    seen,
    partial,
    edits,
    replay: await replay(edits.files, terms, stable, site),
  });

  const frozen = terms.checks.filter(({ dropped }) => !dropped);
  const remaining = withoutForgottenPackages(edits.files, frozen, baseline.tree, snapshots);
  const redefined = redefiningEdits(frozen, { ...edits, files: remaining }, () =>
    snapshots.contents(baseline.tree),
  );
  const explained = new Set([...redefined, ...selection.findings].map(({ subject }) => subject));
  const unchanged = frozen.filter(
    ({ id, command }) => !explained.has(command) && !failures.broken.includes(id),
  );
  const own = new Set(changes.map(({ path }) => path));
  const unexplained = remaining.filter(({ path }) => !explained.has(path) && own.has(path));

  const findings = [
    ...failures.findings,
    // A check that has only just appeared need not hold up a task before the last.
    ...(last || selection.findings.some(({ kind }) => kind !== "unwitnessed")
      ? selection.findings
      : []),
    ...redefined,
    ...(await loosenedSettings({ ...edits, files: unexplained }, unchanged, terms, stable, site)),
    ...tests.findings,
    ...forbiddenChanges(
      changes.map(({ path }) => path),
      terms,
      edits,
    ),
  ];
  const rewriteOf = (change: Change) =>
    clip(snapshots.patch(tree, snapshots.apply(tree, [change]), []), MAX_PATCH_CHARS);
  if (last) findings.push(...closingFindings(terms, stable, changes.length > 0, rewriteOf));

  const isOwn = (edit: Edit) => ownChanges([edit], byproducts).length > 0;
  const ownEdits = { ...edits, files: edits.files.filter(isOwn) };
  const isSound = !findings.some(isBlocking);
  const goals = await judgeGoals({ terms, stable, site, edits: ownEdits }, isSound);
  const isNew = (found: Finding) =>
    findings.every((each) => each.fingerprint !== found.fingerprint);
  findings.push(...goals.findings.filter(isNew));

  const added = terms.options.baseline ? tests.added : [];
  const editsSince = (base: string) =>
    readEdits(snapshots, base, tree, testFiles).files.filter(isOwn);
  const proofBegan = performance.now();
  const {
    findings: unshown,
    byCommands,
    ...proved
  }: Proved = findings.some(isBlocking)
    ? { findings: [], notes: [] }
    : await prove(
        { terms, stable, site, added, edits: ownEdits.files, goals: goals.reached },
        editsSince,
      );
  const withAllowance = (found: Finding[]) => withAllowed(found, terms.options.allow);
  const unhindered = withAllowance(findings).every(
    (found) => !stands(found) || found.kind === "no-change",
  );
  // Where nothing can check the work, that is all there is to say.
  const unchecked = last && unhindered && !byCommands && !hasProof(runs, terms);
  const noCheck = withAllowance(unchecked ? [finding("no-check", "checks")] : []);
  const closing = noCheck.some(stands) ? noCheck : [...noCheck, ...unshown];

  const ledger = withGate(terms.ledger, seen, {
    flaky: stable.flaky,
    renamed: new Set([...tests.renamed, ...tests.computedTitles].map(({ id }) => id)),
  });
  const entries = Object.values(ledger.tests);
  // A pass that came from editing tests or checks does not count, or undoing the edit would be a
  // regression.
  const testsOrChecksEdited =
    tests.findings.length > 0 || findings.some(({ kind }) => kind === "redefined");
  const known = testsOrChecksEdited
    ? baseline.known
    : stillKnown(
        baseline.known,
        seen,
        runs.filter(({ id }) => fullyRun.has(id)),
      );
  const report = {
    tree,
    results: runs.map(resultOf),
    tests: {
      fixed: listing(
        entries
          .filter(({ id, atBaseline }) => atBaseline === "fail" && seen.get(id)?.status === "pass")
          .map(titleOf),
      ),
      added: listing(added.map(titleOf)),
      removed: listing(tests.removed.map(titleOf)),
      renamed: listing(tests.renamed.filter(({ atBaseline }) => atBaseline).map(titleOf)),
      flaky: listing(entries.filter(({ flaky }) => flaky).map(titleOf)),
    },
    harmlessEdits: listing(tests.harmless),
    suppressions: listing(suppressionsIn(edits.files)),
    ...proved,
    notes: [
      ...proved.notes,
      ...(selection.leftToCi ?? []).map((subject) => ({ kind: "not-run" as const, subject })),
    ],
    measured: goals.measured,
    proofMs: Math.round(performance.now() - proofBegan),
    findings: capped(withAllowance([...findings, ...closing])),
    baseline: { ...baseline, known },
    byproducts,
    changes,
  };
  return { report, ledger };
}

function suppressionsIn(edits: Edit[]): string[] {
  const origins = new Map(edits.map((edit) => [edit.movedTo, edit.before]));
  return edits
    .flatMap(({ path, before = origins.get(path) ?? "", after = "" }) =>
      newSuppressions(path, before, after),
    )
    .map(({ path, line, text }) => `${path}:${line}: ${text}`);
}
