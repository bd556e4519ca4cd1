import { existsSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { UserError } from "../errors.ts";
import { detectProject } from "../evidence/detect/project.ts";
import { resultOf } from "../evidence/result.ts";
import { failuresOf } from "../gate/failures.ts";
import { runGate } from "../gate/gate.ts";
import { EMPTY_LEDGER, testsIn, withBaseline } from "../gate/ledger.ts";
import { Ledgers } from "../gate/ledgers.ts";
import { inScratch, runInScratch } from "../gate/scratch.ts";
import { standingsAt } from "../gate/standing.ts";
import type { Site, Terms } from "../gate/terms.ts";
import { baseCommit } from "../git/base.ts";
import { treeOf } from "../git/commit.ts";
import { currentBranch, git } from "../git/git.ts";
import { indexFolder } from "../git/scratch-index.ts";
import { Snapshots } from "../git/snapshots.ts";
import { renderRun } from "../report/view.ts";
import { DEFAULT_LIMITS } from "../run/default-limits.ts";
import { end, newRun } from "../run/lifecycle.ts";
import type { Limits, Run } from "../run/state.ts";
import { withReport } from "../run/transitions.ts";
import type { Project } from "../store/project.ts";
import { forbiddenPaths, readSettings } from "../store/settings.ts";
import { makeTemporary } from "../temporary.ts";
import { DEFAULT_OPTIONS, runId } from "./start.ts";
import { untilSignalled } from "./supervise.ts";

const COPY_INDEX = "candidate-index";

export interface VerifyRequest {
  base?: string;
  checks: string[];
  knownFailing: boolean;
  limits: Partial<Limits>;
  /** A tree with no change is no finding. */
  audit?: boolean;
  /** Judged in a copy, in place of the working tree, which must hold the base. */
  candidate?: { name: string; tree: string };
}

/** The gate with no loop and no model: judges the working tree against a commit. The project's own run is untouched. */
export async function verify(project: Project, request: VerifyRequest): Promise<Run> {
  const { repo, root } = project;
  if (!repo) throw new UserError("There is no commit to compare with, because this is not a git repository.");
  const { candidate } = request;
  const started = Date.now();
  const id = `verify-${runId(started)}`;
  const base = baseCommit(repo, request.base);
  const snapshots = new Snapshots(repo, root, "verify-index");
  const baseTree = treeOf(repo, base);
  const current = candidate ? baseTree : snapshots.begin();
  const tree = candidate?.tree ?? current;
  const limits = { ...DEFAULT_LIMITS, ...request.limits };
  const { stack, checks } = detectAt(baseTree, snapshots, root, request.checks);
  const options = { ...DEFAULT_OPTIONS, checks: request.checks, knownFailing: request.knownFailing };

  const report = await untilSignalled(async (signal) => {
    const logFile = (name: string) => project.runFile(id, `gate/${name}.log`);
    const site: Site = { root, snapshots, signal, logFile, timeoutMs: limits.checkTimeoutMs };
    // If the base cannot be run apart from this tree, nothing is known to have failed before.
    const runs = (await runInScratch({ name: "base", tree: baseTree, current, checks }, site)) ?? [];
    const known = standingsAt(runs.flatMap(failuresOf), "", request.knownFailing ? "accepted" : "inherited");
    const ledger = withBaseline(EMPTY_LEDGER, testsIn(runs), { own: new Set(), others: new Set() });
    const baseline = { tree: baseTree, results: runs.map(resultOf), known, targets: [], ledger: "" };
    const forbidden = forbiddenPaths(readSettings(root));
    const terms: Terms = {
      checks,
      options,
      baseline,
      ledger,
      forbidden,
      byproducts: {},
      witnessed: "all",
      baselineInCopy: true,
      last: true,
    };
    const gate = await (candidate ? gateInCopy(terms, tree, site) : runGate(terms, tree, site));
    return { ...gate.report, baseline: { ...baseline, ledger: new Ledgers(project, id).save(gate.ledger) } };
  });

  const findings = report.findings.filter(({ kind }) => !(request.audit && kind === "no-change"));
  const seed = {
    id,
    mode: "direct" as const,
    language: readSettings(root).default_language ?? "en",
    task: `Verify ${candidate ? `the merge of ${candidate.name}` : "the working tree"} against ${base.slice(0, 12)}`,
    complexity: { score: 1, reasons: [] },
    owner: { session: "", pid: null, transcript: "", cursor: 0, meters: {} },
    snapshots: "project" as const,
    branch: currentBranch(repo),
    restore: { tree, head: null },
    stack,
    limits,
    options,
    tree,
    checks,
  };
  const judged = withReport(newRun(seed, started), { ...report, findings }, undefined);
  const run = end(judged, Date.now(), findings.length === 0 ? "proved" : "unproved");
  writeFileSync(project.runFile(id, "receipt.md"), `${renderRun("reports/receipt", run, { verifying: true })}\n`);
  return run;
}

function gateInCopy(terms: Terms, tree: string, site: Site) {
  return inScratch({ tree, current: terms.baseline.tree }, site, (root, top) => {
    const repo = { ...site.snapshots.repo, top };
    const snapshots = new Snapshots(repo, root, COPY_INDEX);
    snapshots.begin();
    // Snapshots start from the tree itself, or a file that it adds despite an ignore rule would go unjudged.
    git(repo, ["read-tree", tree], { env: { GIT_INDEX_FILE: join(indexFolder(repo), COPY_INDEX) } });
    return runGate(terms, snapshots.take(), { ...site, root, snapshots, original: site.root });
  });
}

/** The checks are those of the base, so that a branch cannot choose what it is judged by. */
function detectAt(tree: string, snapshots: Snapshots, root: string, flagChecks: string[]) {
  const copy = makeTemporary("base");
  try {
    snapshots.checkOut(tree, copy);
    const copyRoot = join(copy, relative(snapshots.repo.top, root));
    for (const venv of [".venv", "venv"]) {
      if (existsSync(join(root, venv)) && !existsSync(join(copyRoot, venv)))
        symlinkSync(join(root, venv), join(copyRoot, venv));
    }
    return detectProject(copyRoot, flagChecks);
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}
