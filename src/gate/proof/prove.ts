import { render } from "../../lib/templates/render.ts";
import { headline } from "../../lib/text.ts";
import type { Edit } from "../edits.ts";
import type { Finding } from "../finding.ts";
import { finding } from "../finding.ts";
import type { Note } from "../note.ts";
import type { GateReport } from "../record.ts";
import type { Scope } from "./criterion.ts";
import { commandIn } from "./criterion.ts";
import type { OnEarlierCode } from "./earlier-code.ts";
import { curedSinceBaseline, tryOnEarlierCode } from "./earlier-code.ts";
import type { Judged } from "./evidence.ts";
import { judgeCriteria } from "./evidence.ts";
import { gatherFacts } from "./gather.ts";
import { looseEnds } from "./loose-ends.ts";
import { untestedCode } from "./mutants/untested.ts";
import { overfitCode } from "./overfit/overfit.ts";
import { suppressedChecks } from "./suppressed.ts";
import { type Remarks, taskOf, type Work } from "./work.ts";

const NOTES_OF_A_KIND = 100;

export interface Proved extends Remarks, Pick<GateReport, "proof" | "outcomes"> {
  /** Commands or goals have shown every criterion, so the work needs no check to prove it. */
  byCommands?: boolean;
}

/** Holds the work to its claim. The last gate also asks whether tests notice the new code. */
export async function prove(whole: Work, editsSince: (base: string) => Edit[]): Promise<Proved> {
  const { claim, last, baseline } = whole.terms;
  if (!claim) {
    const earlier = last && whole.added.length > 0 ? await tryOnEarlierCode(whole) : undefined;
    return { findings: [], notes: [], proof: earlier?.record };
  }
  const findings: Finding[] = [];
  const outcomes: Proved["outcomes"] = [];
  let work = whole;
  let earlier: Promise<OnEarlierCode> | undefined;
  const onEarlierCode = () => {
    earlier ??= tryOnEarlierCode(work);
    return earlier;
  };
  for (const scope of claim.scopes) {
    const base = scope.baseOf(whole.stable.tree);
    work = base === baseline.tree ? whole : taskOf(whole, editsSince(base));
    earlier = undefined;
    const facts = await gatherFacts(scope, claim, work, onEarlierCode);
    const judged = judgeCriteria(scope, facts);
    const available = facts.turned?.map(({ title }) => title) ?? [];
    findings.push(
      ...judged.filter(({ met }) => !met).map((each) => unproved(each, scope, available)),
    );
    outcomes.push({ task: scope.task, criteria: judged.map(({ lacks, excuse, ...rest }) => rest) });
  }
  if (!last) return { findings, notes: [], outcomes };

  // The last scope is the widest, and its work is what the remaining experiments are about.
  const { turned = [], record } = await onEarlierCode();
  const criteria = outcomes.flatMap((outcome) => outcome.criteria);
  const cited = criteria.flatMap(({ evidence }) => evidence.map((text) => commandIn({ text })));
  const commands = [...new Set([...claim.earlierCommands, ...cited])].flatMap(
    (command) => (command && claim.witness(command)) || [],
  );
  const tests = [...curedSinceBaseline(work), ...turned].flatMap(({ test }) => test ?? []);
  const remarks: Remarks[] = [
    await untestedCode(work, { tests, commands }),
    await overfitCode(work, claim.words),
    await suppressedChecks(work),
    { findings: [], notes: looseEnds(work) },
  ];
  return {
    findings: [...findings, ...remarks.flatMap((each) => each.findings)],
    notes: fewOfEachKind(remarks.flatMap(({ notes }) => notes)),
    proof: record,
    outcomes,
    byCommands: commands.length + (work.goals?.length ?? 0) > 0 && criteria.every(({ met }) => met),
  };
}

/** A waiver holds for the criterion, whatever it lacks next. */
function unproved(
  { id, text, lacks, excuse }: Judged,
  { task, criteria }: Scope,
  available: string[],
): Finding {
  const place = [task && `task ${task}`, (!task || criteria.length > 1) && `criterion ${id}`];
  const subject = `${place.filter(Boolean).join(", ")}: ${headline(text, 200)}`;
  const detail = lacks.map((lack) => render("parts/lack", { ...lack, id, available })).join("\n");
  return { ...finding("unproved", subject, detail, ""), waiver: excuse };
}

function fewOfEachKind(notes: Note[]): Note[] {
  return [...Map.groupBy(notes, ({ kind }) => kind)].flatMap(([kind, all]) => {
    const more = all.length - NOTES_OF_A_KIND;
    return more > 0 ? [...all.slice(0, NOTES_OF_A_KIND), { kind, subject: `+${more}` }] : all;
  });
}
