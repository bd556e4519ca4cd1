import { posix } from "node:path";
import { type Check, scriptsOf } from "../../checks/check.ts";
import { placeOf } from "../../checks/commands/working-folder.ts";
import type { Snapshots } from "../../git/snapshots.ts";
import type { Contents } from "../../git/trees.ts";
import { anyOf } from "../../lib/any-of.ts";
import { isShell, simpleCommands } from "../../lib/shell/commands.ts";
import { losesLines } from "../../lib/text.ts";
import { isManifest } from "../../source/configuration/manifests.ts";
import { isSource } from "../../source/language.ts";
import { INTERPRETER, loadedBy, scriptsAmong } from "../check-programs.ts";
import type { Edit } from "../edits.ts";
import { mentionsIn } from "../mentions.ts";
import { changesSettings } from "../redefining-edits.ts";
import { governsOldFiles } from "../settings-reach.ts";
import type { Measure } from "./measure.ts";

const named = (words: RegExp) => new RegExp(`(?:^|[/._#:-])(?:${words.source})(?:[/._:-]|$)`, "i");
const BENCHMARK = named(/bench\w*/);
const REPORTS = named(/bench\w*|measure|perf|speed|timing|size|count|stats|cover(?:age)?/);
const TIMES_SOMETHING = /bench|hyperfine|\b(?:perf|speed|time|timing)\b/i;
const HOLDS_BENCHMARK = /#\[bench\]|\bbench\(|\(benchmark\b/;
const GO_BENCHMARK = /^func Benchmark[\s\S]*?^\}/gm;
const BUILDS = anyOf(
  [
    /build|bundle|minif|webpack|rollup|\bvite\b|tsup|babel|swc|terser|browserslist/,
    /tsconfig|Cargo\.toml|makefile#.*[./]/,
  ],
  "i",
);
const PRODUCT = /^(?:src|lib|app|bin|cmd)\/|^(?:cli|main|index|app|server|__main__)\.\w+$/;
/** A program that is timed from outside is what is measured. */
const TIMED = /(?:^|[\s(/])(?:time|hyperfine|perf stat|date)\s/;
const COUNTS_TEXT =
  /^(?:[ef]?grep|rg|git|wc|du|find|cat|ls|stat|gzip|awk|sed|sort|uniq|xargs|true)$/;

/** How a product is built is part of the product: a smaller bundle may come from its settings. */
export function isOfBuild(pathOrTask: string): boolean {
  return BUILDS.test(pathOrTask) && !REPORTS.test(pathOrTask);
}

/** Such a command obeys no settings but lists of files to ignore, and measures all else. */
export function onlyCountsText(command: string): boolean {
  return simpleCommands(command).every(([program = ""]) => COUNTS_TEXT.test(program));
}

export function isBenchmark(goal: Check): boolean {
  return (
    !onlyCountsText(goal.command) && scriptsOf(goal).some((text) => TIMES_SOMETHING.test(text))
  );
}

/** The project as it was when the goals were set. */
export interface Outset extends Contents {
  task: string;
  /** Whether other source code names the file. */
  isUsed(path: string): boolean;
}

export function outsetOf(tree: string, task: string, snapshots: Snapshots): Outset {
  const isUsed = (path: string) =>
    mentionsIn(tree, [path], snapshots)(path).some((file) => isSource(file) && !REPORTS.test(file));
  return { ...snapshots.contents(tree), task, isUsed };
}

/** A measure as a check, for the rules that say what a check depends on. */
export function asCheck({ command, definition }: Pick<Measure, "command" | "definition">): Check {
  return { id: "measure", kind: "custom", command, source: "until", definition };
}

/** The edits to what judges a goal: its scripts, its tools' settings, and a benchmark's input. */
export function frozenEdits(goal: Check, edits: Edit[], outset: Outset): Edit[] {
  const scripts = judgingScripts(goal, outset);
  const text = [...scriptsOf(goal), ...scripts.values().map(outset.read)].join("\n");
  const isInput = (path: string) =>
    !isSource(path) &&
    !isManifest(path) &&
    (text.includes(posix.basename(path)) ||
      (!PRODUCT.test(path) && path.includes("/") && text.includes(`${posix.dirname(path)}/`)));
  const isOfBenchmark = (edit: Edit) =>
    edit.status !== "added" &&
    !edit.path.endsWith(".md") &&
    (BENCHMARK.test(edit.path) || isInput(edit.path) || altersBenchmarks(edit));
  return edits.filter(
    (edit) =>
      scripts.has(edit.path) ||
      (isBenchmark(goal) && isOfBenchmark(edit)) ||
      (changesSettings(edit, [goal]) && governsOldFiles(edit, outset.paths)),
  );
}

/** A Go file holds tests beside its benchmarks, and may gain more. */
function altersBenchmarks({ role, before = "", after = "" }: Edit): boolean {
  if (role !== "test") return false;
  const inGo = before.match(GO_BENCHMARK);
  if (!inGo) return HOLDS_BENCHMARK.test(before);
  return losesLines(before, after) || inGo.some((benchmark) => !after.includes(benchmark));
}

/** The programs that a goal runs, but for the product's own, and the helpers beside them. */
export function judgingScripts(goal: Check, outset: Outset): Set<string> {
  const isTimed = scriptsOf(goal).some((script) => TIMED.test(script));
  const judges = (path: string) => {
    if (BENCHMARK.test(path)) return true;
    if (PRODUCT.test(path) || outset.isUsed(path)) return false;
    const isTheWork = isTimed || isOfBuild(path) || outset.task.includes(posix.basename(path));
    return REPORTS.test(path) || !isTheWork;
  };
  const scripts = new Set(
    scriptsOf(goal)
      .flatMap(simpleCommands)
      .flatMap(programsIn)
      .map((word) => posix.join(placeOf(goal.command).dir, word))
      .filter((path) => outset.paths.has(path) && judges(path)),
  );
  for (const script of scripts) {
    const folder = posix.dirname(script);
    const isHelper = (path: string) =>
      BENCHMARK.test(path) || (path.startsWith(`${folder}/`) && !PRODUCT.test(path));
    for (const path of loadedBy(script, outset).filter(isHelper)) scripts.add(path);
  }
  return scripts;
}

/** An interpreter may stand behind a launcher, as in `npx tsx speed.ts` or `uv run python x.py`. */
function programsIn(words: string[]): string[] {
  const at = words.findIndex(
    (word) => INTERPRETER.test(posix.basename(word)) || isShell(word) || word === "run",
  );
  if (at < 0) return words.slice(0, 1);
  const rest = words.slice(at + 1);
  if (rest[0] === "-m") return [`${rest[1]?.replaceAll(".", "/")}.py`];
  return [...scriptsAmong(rest), ...programsIn(rest)];
}
