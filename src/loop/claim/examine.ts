import { hasOwnChanges } from "../../gate/byproducts.ts";
import type { Finding } from "../../gate/finding.ts";
import { finding, isBlocking, isOpen } from "../../gate/finding.ts";
import type { FindingKind } from "../../gate/finding-kinds.ts";
import { PROOF_KINDS } from "../../gate/finding-kinds.ts";
import type { GateReport } from "../../gate/record.ts";
import { type CallRecord, verifyStatements } from "../../gate/statements.ts";
import type { Site } from "../../gate/terms.ts";
import { anyOf } from "../../lib/any-of.ts";
import { render } from "../../lib/templates/render.ts";
import { seeksMoreGains, withMeasured } from "../../run/goals.ts";
import { reviewFindings } from "../../run/review.ts";
import type { Signals } from "../../run/signals.ts";
import type { Run } from "../../run/state.ts";
import { isLastTask, passedTasks, worksInCheckout } from "../../run/tasks.ts";
import type { Engine } from "../engine.ts";
import { secretFindings } from "../landing/withheld.ts";
import { withoutOwnWork } from "../own-work.ts";
import { leadsClaim } from "./claim.ts";
import { discardedWork } from "./discarded-work.ts";
import { displacedWork } from "./displaced-work.ts";
import { gateRun } from "./gate-run.ts";

/** Programs that a claim may name although they are not on the hook's PATH. */
const TOOLS = anyOf([
  /^(\.{0,2}\/\S+|\.?venv\/\S+)$/,
  /^(npm|npx|pnpm|yarn|bunx?|node|tsc|jest|vitest)$/,
  /^(pytest|python3?|ruff|mypy|go|cargo|make|mvn|gradle)$/,
]);
/** Findings that say that the work is not over yet, which an audit has no need to say. */
const UNFINISHED: FindingKind[] = ["no-change", "no-check"];
/** Findings that are waived for a task on its own, and that no later gate can see. */
const OF_ONE_TASK: FindingKind[] = ["no-change", "dropped", "discarded", "secret", "unproved"];

/** Gates the tree. For a claim, also checks its statements, the review and the state's seal. */
export async function examineWork(
  engine: Engine,
  run: Run,
  signals: Signals,
  tree: string,
  site: Site,
): Promise<GateReport> {
  const claim = signals.claim ? leadsClaim(run, signals, site.snapshots) : undefined;
  const report = await gateRun(engine, run, { tree, onDisk: tree }, site, {
    said: signals.prose,
    claim,
  });
  if (!signals.claim)
    return {
      ...report,
      findings: report.findings.filter(({ kind }) => !UNFINISHED.includes(kind)),
    };

  const isCurrent = (earlier: string) =>
    earlier === tree || !hasOwnChanges(site.snapshots, earlier, report.tree, report.byproducts);
  const claims = checkStatements(signals, { calls: run.ran, isCurrent });
  const displaced = displacedWork(run, report.tree, site.snapshots);
  const findings = [
    ...report.findings,
    ...claims.findings,
    ...((await engine.modeOf(run)).findings?.(run, report, site.snapshots) ?? []),
    ...displaced,
    ...discardedWork(run, report, site.snapshots).filter(({ subject }) =>
      displaced.every((found) => found.subject !== subject),
    ),
  ];
  if (worksInCheckout(run)) {
    const patch = { from: withoutOwnWork(run, site.snapshots, report.tree), to: report.tree };
    findings.push(...secretFindings(run, site.snapshots, patch));
  }
  // A review would be out of date as soon as the model answered a finding that it has yet to see.
  const isNews = (found: Finding) =>
    isOpen(found) &&
    PROOF_KINDS.some((kind) => kind === found.kind) &&
    !run.findings.some(({ fingerprint }) => fingerprint === found.fingerprint);
  const mayEnd = isLastTask(run) && !seeksMoreGains(withMeasured(run, report.measured));
  if (mayEnd && run.options.review && !findings.some(isBlocking) && !findings.some(isNews))
    findings.push(...reviewFindings(run, isCurrent));
  if (isLastTask(run) && (run.tampered || engine.store.read()?.tampered))
    findings.push(finding("tampered", "state.json"));
  const carried = passedTasks(run)
    .flatMap((task) => task.findings ?? [])
    .filter(({ kind, waiver, allowed }) => allowed || (waiver && OF_ONE_TASK.includes(kind)));
  const distinct = new Map([...findings, ...carried].map((found) => [found.fingerprint, found]));
  return { ...report, findings: [...distinct.values()], evidence: claims.evidence };
}

export function checkStatements({ verified }: Signals, record: CallRecord) {
  const isProgram = (word: string) => TOOLS.test(word) || (word !== "" && Bun.which(word) !== null);
  return verifyStatements(verified, record, isProgram, (shortfall) =>
    render("parts/shortfall", { shortfall }),
  );
}
