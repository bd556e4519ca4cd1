import type { CheckKind } from "../check.ts";
import type { TracedStep } from "../ci/steps.ts";
import { effectsOf } from "../commands/effects.ts";
import { INTERPRETER, purposeOfName, rules, wordsInName } from "../commands/tools.ts";
import {
  type Call,
  isIdentical,
  repeats,
  type Trace,
  traceOf,
  traceOrEmpty,
} from "../commands/trace.ts";
import type { Folder } from "../folder.ts";
import { list } from "../pattern.ts";
import type { Candidate, Purpose, Stack } from "../stack.ts";
import { type ExtraCandidate, extraCandidates } from "./extra-candidates.ts";
import { NEED_SERVICES } from "./left-to-ci.ts";

/** A check, and the stack that it comes from. */
export type FoundCheck = Candidate & { stack?: Stack };

type Traced = ExtraCandidate & Trace & { kind: Purpose | undefined };

/** What the project shows of the tasks that it relies on. */
interface Usage {
  /** The parts that CI runs; undefined if the project has no CI. */
  inCi: Set<string> | undefined;
  /** The parts that an umbrella task, such as `check`, calls. */
  inUmbrella: Set<string>;
  usualKinds: CheckKind[];
}

const NOT_A_CHECK = list(`fix, write, watch, dev, debug, ui, gen, generate, update, updates,
  outdated, audit, link, links, staged, changed, clean, build, release, publish, deploy, bench,
  benchmark, fuzz, report`).concat(NEED_SERVICES);
const UMBRELLA_NAME = /^(?:checks?|verify|validate|ci|qa)(?:[:-]all)?(?:\.sh)?$/;
/** A task with such a name is taken for a check even if it runs no tool that Pawl knows. */
const CLEAR_NAME =
  /^check$|^(?:(?:check|test|run)s?[:_-])?(?:types?|typecheck|lint|unit|spec|tests?)(?:[:_.-]|$)/;
const NEED_SETUP = rules(({ needSetup }) => needSetup);
const OTHER_RUNTIMES = rules(({ otherRuntimes }) => otherRuntimes);
const LOADERS = rules(({ loaders }) => loaders);

/** The checks of `dir` beyond the `usual` ones, known by their names, their tools and the CI. */
export function extraChecks(
  project: Folder,
  dir: string,
  usual: Candidate[],
  ci: TracedStep[],
): FoundCheck[] {
  const traced = (candidate: ExtraCandidate): Traced => {
    const trace = traceOrEmpty(project, candidate.command, dir);
    return { ...candidate, ...trace, kind: kindOf(candidate.name, trace.calls) };
  };
  const done = usual.map(({ kind, command }) => ({ kind, ...traceOf(project, command, dir) }));
  const isDone = (call: Call) =>
    done.some(({ kind, calls }) =>
      calls.some((other) => (kind === "build" ? isIdentical : repeats)(call, other)),
    );

  const candidates = extraCandidates(project, dir, ci).filter(
    ({ name }) => !wordsInName(name).some((word) => NOT_A_CHECK.includes(word)),
  );
  const partsIn = (traces: Trace[]) => new Set(traces.flatMap(({ parts }) => [...parts]));
  const usage: Usage = {
    inCi: ci.length > 0 ? partsIn(ci.filter(({ hasServices }) => !hasServices)) : undefined,
    inUmbrella: partsIn(candidates.filter(({ name }) => UMBRELLA_NAME.test(name)).map(traced)),
    usualKinds: usual.map(({ kind }) => kind),
  };

  const chosen: FoundCheck[] = [];
  const take = (candidate: Traced) => {
    const { id, kind, command, calls, name, part, stack, pieces = [] } = candidate;
    if (!kind || calls.every(isDone) || chosen.some((check) => check.id === id)) return;
    if (calls.some(isDone) || !isHarmless(calls)) {
      for (const piece of pieces.map(traced))
        if (piece.kind !== "test" || !usage.usualKinds.includes("test")) take(piece);
      return;
    }
    // CI pins its own version of a linter, and the one here may find fault with old code.
    chosen.push({ id, kind, command, stack, guessed: !name && !part && kind !== "test" });
    done.push({ ...candidate, kind });
  };
  // A task comes before one that only calls it, and the project's tasks before the CI's lines.
  const size = ({ part, parts, calls }: Traced) =>
    part ? parts.size + calls.length : Number.MAX_SAFE_INTEGER;
  const wanted = candidates
    .filter(({ name, part }) => !part || isReliedOn(part, usage) || purposeOfName(name))
    .map(traced)
    .filter((candidate) => isWanted(candidate, usage));
  for (const candidate of wanted.sort((a, b) => size(a) - size(b))) take(candidate);
  return chosen;
}

function kindOf(name: string, calls: Call[]): Purpose | undefined {
  const named = purposeOfName(name);
  const purposes = calls.flatMap(({ use }) => use?.purpose ?? []);
  if (purposes.includes("test")) return "test";
  if (purposes.length > 0) return purposes.includes("typecheck") ? "typecheck" : "lint";
  return named === "any" ? "lint" : named;
}

function isHarmless(calls: Call[]): boolean {
  const needsSetup = calls.some(({ use }) => use && NEED_SETUP.includes(use.tool));
  return !needsSetup && effectsOf(calls).length === 0;
}

function isReliedOn(part: string, { inCi, inUmbrella }: Usage): boolean {
  return inCi?.has(part) === true || inUmbrella.has(part);
}

function runsProjectFile({ words: [program = "", file] }: Call): boolean {
  const takesFile = INTERPRETER.test(program) || LOADERS.includes(program);
  return program.startsWith("./") || (takesFile && file !== undefined);
}

function isWanted({ name, part, kind, calls, stack }: Traced, usage: Usage): boolean {
  if (!kind) return false;
  const tools = calls.flatMap(({ use }) => use?.tool ?? []);
  const fillsGap = !usage.usualKinds.includes(kind);
  const isUmbrella = UMBRELLA_NAME.test(name);
  const looksLikeCheck =
    tools.length > 0 || CLEAR_NAME.test(name) || (isUmbrella && calls.every(runsProjectFile));
  if (!part) return fillsGap && looksLikeCheck;
  const runsInCi = usage.inCi?.has(part) === true;
  const isNative = !stack?.fillsGapsOnly;
  if (isUmbrella) return runsInCi || (looksLikeCheck && (isNative || fillsGap));
  if (kind === "test" && !fillsGap)
    return runsInCi && tools.length > 0 && !tools.some((tool) => OTHER_RUNTIMES.includes(tool));
  return isReliedOn(part, usage) || (looksLikeCheck && (fillsGap || (!usage.inCi && isNative)));
}
