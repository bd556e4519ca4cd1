import { writeFileSync } from "node:fs";
import type { Check } from "../checks/check.ts";
import { detectProject } from "../checks/detect/project.ts";
import { openFolder } from "../checks/folder.ts";
import { resultOf } from "../checks/result.ts";
import { withNewCopy } from "../copy/new-copy.ts";
import { type FirstRun, failuresAt, lastingRuns, runBaseline } from "../gate/baseline.ts";
import { withOutputs } from "../gate/byproducts.ts";
import { readEdits } from "../gate/edits.ts";
import type { Finding } from "../gate/finding.ts";
import { PROOF_KINDS } from "../gate/finding-kinds.ts";
import { runGate } from "../gate/gate.ts";
import { EMPTY_LEDGER, testsIn, withBaseline } from "../gate/ledger.ts";
import { judgeWithLintersLast, lintersAmong } from "../gate/linters-last.ts";
import type { Note } from "../gate/note.ts";
import type { Claim, Criterion, Scope } from "../gate/proof/criterion.ts";
import { asksForSameBehaviour } from "../gate/proof/criterion.ts";
import type { GateReport } from "../gate/record.ts";
import { standingsAt } from "../gate/standing.ts";
import type { Site, Terms } from "../gate/terms.ts";
import { baseCommit } from "../git/base.ts";
import { treeOf } from "../git/commit.ts";
import { currentBranch } from "../git/git.ts";
import { Snapshots } from "../git/snapshots.ts";
import { UserError } from "../lib/errors.ts";
import { untilSignalled } from "../lib/signals.ts";
import { renderRun } from "../report/view.ts";
import { criteriaOfRun } from "../run/criteria.ts";
import { gatedAlone, newRun } from "../run/lifecycle.ts";
import type { Limits, Run } from "../run/state.ts";
import { DEFAULT_LIMITS } from "../run/state.ts";
import { criteriaOf } from "../score/criteria.ts";
import { allowedAt } from "../settings/allowed-at.ts";
import { forbiddenPaths, readSettings } from "../settings/settings.ts";
import { addedSuppressions } from "../source/suppressions.ts";
import { Ledgers } from "../store/ledgers.ts";
import type { Project } from "../store/project.ts";
import { siteFor } from "./site.ts";
import { DEFAULT_OPTIONS, runId } from "./start/start.ts";

export interface VerifyRequest {
  base?: string;
  checks: string[];
  knownFailing: boolean;
  limits: Partial<Limits>;
  allow?: string[];
  /** What proof finds counts against the work, and is not only noted. */
  strict?: boolean;
  /** The task that the work is to do. */
  criteria?: string;
  /** Drops the `no-change` finding. */
  audit?: boolean;
  /** A check that fails in the copy may run in the project itself. */
  inPlace?: boolean;
  /** Judged in place of the working tree, which must hold the base. */
  candidate?: { name: string; tree: string };
}

/** Gates the working tree against a commit, with no loop or model. No stored run is touched. */
export async function verify(project: Project, request: VerifyRequest): Promise<Run> {
  const { repo, root } = project;
  if (!repo)
    throw new UserError(
      "There is no commit to compare with, because this is not a git repository.",
    );
  const { candidate } = request;
  const started = Date.now();
  const id = `verify-${runId(started)}`;
  const base = baseCommit(repo, request.base);
  const snapshots = new Snapshots(repo, root, "verify-index");
  const baseTree = treeOf(repo, base);
  const current = candidate ? baseTree : snapshots.begin();
  const tree = candidate?.tree ?? current;
  const limits = { ...DEFAULT_LIMITS, ...request.limits };
  const options = {
    ...DEFAULT_OPTIONS,
    checks: request.checks,
    knownFailing: request.knownFailing,
    allow: [...allowedAt(root, snapshots.contents(baseTree)), ...(request.allow ?? [])],
  };
  const criteria = request.criteria ? criteriaOf(request.criteria).map((text) => ({ text })) : [];
  const forbidden = forbiddenPaths(readSettings(root));

  const judge = async (first: FirstRun, site: Site) => {
    const { checks, runs, rewrites, leftOut } = first;
    const known = standingsAt(
      failuresAt(first),
      request.criteria ?? "",
      request.knownFailing ? "accepted" : "inherited",
    );
    const baseline = {
      tree: baseTree,
      results: runs.map(resultOf),
      known,
      targets: Object.keys(known).filter((key) => known[key]?.standing === "target"),
      ledger: "",
      rewrites,
      leftOut,
      reading: site.reading,
    };
    const terms: Terms = {
      checks,
      options,
      baseline,
      ledger: withBaseline(EMPTY_LEDGER, testsIn(lastingRuns(first)), {
        own: new Set(),
        others: new Set(),
      }),
      forbidden,
      byproducts: withOutputs(
        {},
        first.outputs.map((path) => ({ path })),
      ),
      witnessed: "all",
      sameErrorOnly: true,
      last: true,
      claim: request.audit
        ? undefined
        : claimOn(baseTree, criteriaOfRun({ criteria }), request.criteria),
      failedChecks: runs.filter(({ outcome }) => outcome !== "pass").map(({ id }) => id),
      passesByHand: request.inPlace ? () => true : undefined,
    };
    return { ...(await runGate(terms, { tree, onDisk: current }, site)), baseline, checks };
  };

  const examine = async (site: Site) => {
    const showBase = () => site.copy.show(baseTree, current, site.signal);
    await showBase();
    // The checks are those of the base, so that a branch cannot choose what it is judged by.
    const detected = detectProject(site.copy.root, request.checks);
    const atBase = { ...site, logFile: (name: string) => site.logFile(`${name}.base`) };
    let isFresh = true;
    const steps = {
      async onBase(checks: Check[]) {
        if (!isFresh) await showBase();
        isFresh = false;
        const shown = { tree: baseTree, onDisk: current };
        return runBaseline(checks, shown, atBase, request.criteria ?? "");
      },
      judge: (first: FirstRun) => judge(first, site),
    };
    const linters = lintersAmong(detected.checks, openFolder(site.copy.root));
    // A criterion or a suppression is judged by whether a linter has turned green.
    const needsAll = () =>
      request.criteria ||
      request.inPlace ||
      addedSuppressions(readEdits(snapshots, baseTree, tree, new Set()).files).length > 0;
    const { report, ledger, baseline, checks } = await judgeWithLintersLast(
      detected.checks,
      linters.length === 0 || needsAll() ? [] : linters,
      steps,
    );
    const saved = new Ledgers(project, id).save(ledger);
    return {
      stack: detected.stack,
      checks,
      report: { ...report, baseline: { ...baseline, ledger: saved } },
    };
  };

  const { stack, checks, report } = await untilSignalled((signal) =>
    withNewCopy(snapshots, root, (copy) =>
      examine(siteFor(project, { id, limits }, "gate", { snapshots, copy, signal })),
    ),
  );

  const findings = report.findings.filter(({ kind }) => !(request.audit && kind === "no-change"));
  const subject = candidate ? `the merge of ${candidate.name}` : "the working tree";
  const seed = {
    id,
    mode: "direct" as const,
    language: readSettings(root).default_language ?? "en",
    task: `Verify ${subject} against ${base.slice(0, 12)}`,
    complexity: { score: 1, reasons: [] },
    owner: { session: "", pid: null, transcript: "", cursor: 0, meters: {} },
    snapshots: "project" as const,
    branch: currentBranch(repo),
    restore: { tree, head: null },
    criteria,
    stack,
    limits,
    options,
    tree,
    checks,
  };
  const judged = { ...report, findings };
  const run = gatedAlone(
    newRun(seed, started),
    request.strict ? judged : withProofAsNotes(judged),
    Date.now(),
  );
  writeFileSync(
    project.runFile(id, "receipt.md"),
    `${renderRun("reports/receipt", run, { verifying: true })}\n`,
  );
  return run;
}

/** Nobody claims anything here, so each criterion may stand on any evidence that no other needs. */
function claimOn(base: string, criteria: Criterion[], words = ""): Claim {
  const scope: Scope = { criteria, citations: [], implied: "any", baseOf: () => base };
  return {
    scopes: criteria.length > 0 ? [scope] : [],
    words,
    sameBehaviour: asksForSameBehaviour(criteria),
    earlierCommands: [],
    witness: () => undefined,
  };
}

function withProofAsNotes({ findings, notes = [], ...report }: GateReport): GateReport {
  const noteOf = ({ kind, subject }: Finding): Note[] =>
    PROOF_KINDS.flatMap((each) => (each === kind ? [{ kind: each, subject }] : []));
  return {
    ...report,
    findings: findings.filter((found) => noteOf(found).length === 0),
    notes: [...findings.flatMap(noteOf), ...notes],
  };
}
