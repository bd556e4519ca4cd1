import { UserError } from "../errors.ts";
import { type CallRecord, checkClaims } from "../evidence/claims.ts";
import { finding, isBlocking } from "../evidence/finding.ts";
import { hasOwnChanges } from "../gate/byproducts.ts";
import { runGate } from "../gate/gate.ts";
import { Ledgers } from "../gate/ledgers.ts";
import type { Site } from "../gate/terms.ts";
import { render } from "../report/render.ts";
import { failingIn, lessons, remember } from "../run/patterns.ts";
import { reviewFindings } from "../run/review.ts";
import type { Signals } from "../run/signals.ts";
import { isLastTask, type Run, worksInPlace } from "../run/state.ts";
import type { GateReport } from "../run/transitions.ts";
import { readPatterns, writePatterns } from "../store/patterns.ts";
import type { Project } from "../store/project.ts";
import { forbiddenPaths, readSettings } from "../store/settings.ts";
import type { Engine } from "./engine.ts";
import { undoneWork } from "./improvements.ts";
import { judgeOwnPatch } from "./own-patch.ts";
import { vanishedWork } from "./vanished-work.ts";

/** Programs that a claim may name although they are not on the hook's PATH. */
const TOOLS =
  /^(\.{0,2}\/\S+|\.?venv\/\S+|npm|npx|pnpm|yarn|bunx?|node|tsc|jest|vitest|pytest|python3?|ruff|mypy|go|cargo|make|mvn|gradle)$/;
/** Findings that say that the work is not over yet, which an audit has no need to say. */
const UNFINISHED = ["no-change", "no-check"];

/** All that stands between the model's message and acceptance: the gate, its statements, the review, the state's seal. */
export async function examineWork(
  engine: Engine,
  run: Run,
  signals: Signals,
  tree: string,
  site: Site,
): Promise<GateReport> {
  const fresh = signals.hedged || run.auditWanted || !signals.claim;
  const report = (!fresh && reusablePass(run, tree)) || (await gateRun(engine, run, tree, site, signals.prose));
  if (!signals.claim) return { ...report, findings: report.findings.filter(({ kind }) => !UNFINISHED.includes(kind)) };

  const isCurrent = (earlier: string) =>
    earlier === tree || !hasOwnChanges(site.snapshots, earlier, report.tree, report.byproducts);
  const claims = checkStatements(signals, { calls: run.ran, isCurrent });
  const findings = [
    ...report.findings,
    ...claims.findings,
    ...undoneWork(run, report, site.snapshots),
    ...vanishedWork(run, report.tree, site.snapshots),
  ];
  if (isLastTask(run) && run.options.review && !findings.some(isBlocking))
    findings.push(...reviewFindings(run, isCurrent));
  if (isLastTask(run) && (run.tampered || engine.store.read()?.tampered))
    findings.push(finding("tampered", "state.json"));
  // A task that changed nothing, or gave up a change, was waived on its own, which no later gate can see.
  findings.push(
    ...run.tasks.flatMap(
      (task) => task.findings?.filter(({ kind, waiver }) => ["no-change", "dropped"].includes(kind) && waiver) ?? [],
    ),
  );
  return { ...report, findings, evidence: claims.evidence };
}

export async function gateRun(
  { project }: Engine,
  run: Run,
  tree: string,
  site: Site,
  said: string,
  last = isLastTask(run),
): Promise<GateReport> {
  const { baseline } = run;
  if (!baseline) throw new UserError("The run has no baseline, because its first checks were cut short.");
  const ledgers = new Ledgers(project, run.id);
  const forbidden = forbiddenPaths(readSettings(project.root));
  const terms = { ...run, baseline, forbidden, ledger: ledgers.load(baseline.ledger), last };
  const { report, ledger } = await runGate(terms, tree, site);
  if (failingIn(run).length + report.tests.flaky.total > 0)
    learn(project, run, report, site.snapshots.patch(run.gate?.tree ?? baseline.tree, report.tree, []), said);
  const findings = worksInPlace(run) && !site.original ? await judgeOwnPatch(run, report, site) : report.findings;
  return { ...report, findings, baseline: { ...report.baseline, ledger: ledgers.save(ledger, run) } };
}

/** A task before the last may stand on the previous gate, if that found nothing on the same tree. */
function reusablePass(run: Run, tree: string): GateReport | undefined {
  const { gate, baseline, byproducts, changes, findings } = run;
  if (isLastTask(run) || gate?.tree !== tree || !baseline || findings.length > 0) return undefined;
  return { ...gate, baseline, byproducts, changes, findings };
}

function learn(project: Project, run: Run, { findings, tests }: GateReport, change: string, said: string): void {
  const learned = lessons(run, { findings, flaky: tests.flaky.first }, { said, change, at: new Date().toISOString() });
  if (learned.length === 0) return;
  const { patterns, problem } = readPatterns(project);
  if (!problem) writePatterns(project, remember(patterns, learned));
}

export function checkStatements({ verified }: Signals, record: CallRecord) {
  const isProgram = (word: string) => TOOLS.test(word) || (word !== "" && Bun.which(word) !== null);
  return checkClaims(verified, record, isProgram, (shortfall) => render("parts/shortfall", { shortfall }));
}
