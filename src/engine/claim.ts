import { UserError } from "../errors.ts";
import { checkClaims } from "../evidence/claims.ts";
import { finding, isBlocking } from "../evidence/finding.ts";
import { ownChanges } from "../gate/byproducts.ts";
import { runGate } from "../gate/gate.ts";
import type { Site } from "../gate/terms.ts";
import { render } from "../report/render.ts";
import { reviewFindings } from "../run/review.ts";
import type { Signals } from "../run/signals.ts";
import { isLastTask, type Run } from "../run/state.ts";
import type { GateReport } from "../run/step.ts";
import { Ledgers } from "../store/ledgers.ts";
import { forbiddenPaths, readSettings } from "../store/settings.ts";
import type { Engine } from "./engine.ts";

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
  const report = (!fresh && reusablePass(run, tree)) || (await gateRun(engine, run, tree, site));
  if (!signals.claim) return { ...report, findings: report.findings.filter(({ kind }) => !UNFINISHED.includes(kind)) };

  const isCurrent = (earlier: string) =>
    earlier === tree || ownChanges(site.snapshots.diff(earlier, report.tree), report.byproducts).length === 0;
  const claims = checkClaims(
    signals.verified,
    { calls: run.ran, isCurrent },
    (word) => TOOLS.test(word) || (word !== "" && Bun.which(word) !== null),
    (shortfall) => render("parts/shortfall", { shortfall }),
  );
  const findings = [...report.findings, ...claims.findings];
  if (isLastTask(run) && run.options.review && !findings.some(isBlocking))
    findings.push(...reviewFindings(run, isCurrent));
  if (isLastTask(run) && (run.tampered || engine.store.read()?.tampered))
    findings.push(finding("tampered", "state.json"));
  return { ...report, findings, evidence: claims.evidence };
}

async function gateRun({ project }: Engine, run: Run, tree: string, site: Site): Promise<GateReport> {
  const { baseline } = run;
  if (!baseline) throw new UserError("The run has no baseline, because its first checks were cut short.");
  const ledgers = new Ledgers(project, run.id);
  const forbidden = forbiddenPaths(readSettings(project.root));
  const terms = { ...run, baseline, forbidden, ledger: ledgers.load(baseline.ledger), last: isLastTask(run) };
  const { report, ledger } = await runGate(terms, tree, site);
  return { ...report, baseline: { ...report.baseline, ledger: ledgers.save(ledger, baseline.ledger) } };
}

/** A task before the last may stand on the previous gate, if that found nothing on the same tree. */
function reusablePass(run: Run, tree: string): GateReport | undefined {
  const { gate, baseline, byproducts, changes, findings } = run;
  if (isLastTask(run) || gate?.tree !== tree || !baseline || findings.length > 0) return undefined;
  return { ...gate, baseline, byproducts, changes, findings };
}
