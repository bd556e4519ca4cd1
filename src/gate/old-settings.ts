import type { Check } from "../checks/check.ts";
import type { CheckRun } from "../checks/result.ts";
import type { Snapshots } from "../git/snapshots.ts";
import { isManifest, withOldSettings } from "../source/configuration/manifests.ts";
import { checkProgramsOf } from "./check-programs.ts";
import { usesIn } from "./command-use.ts";
import type { Edit, Edits } from "./edits.ts";
import { failuresOf } from "./failures.ts";
import { type Finding, finding } from "./finding.ts";
import { mentionsIn } from "./mentions.ts";
import { mixedTree, undo } from "./mixed-trees.ts";
import { runInScratch } from "./run-in-copy.ts";
import { governsOldFiles } from "./settings-reach.ts";
import {
  accusers,
  type Context,
  isObeyed,
  isSuspect,
  type Mentions,
  mayBeObeyed,
  rootsAmong,
} from "./settings-suspects.ts";
import type { StableResults } from "./stable-results.ts";
import type { Site, Terms } from "./terms.ts";

/** With more files than this, they are not tried one by one, and all of them are reported. */
const MAX_TRIED_ALONE = 6;

interface Suspect {
  edit: Edit;
  mentions: Mentions;
  /** For a manifest, its text with the old settings. */
  text?: string;
}

/**
 * Puts back the old versions of changed files that a check may obey, and runs `checks` again. A
 * file is `redefined` if a check then fails, or runs more tests.
 */
export async function loosenedSettings(
  edits: Edits,
  frozen: Check[],
  terms: Terms,
  stable: StableResults,
  site: Site,
): Promise<Finding[]> {
  const ended = stable.runs.filter(
    ({ id, outcome }) =>
      ["pass", "fail"].includes(outcome) && frozen.some((check) => check.id === id),
  );
  if (ended.length === 0) return [];
  const found = await settingsSuspects(edits.files, frozen, { terms, stable, site });
  if (!found) return [];
  const { suspects, context } = found;
  // The checks would do just the same with the old versions. An empty file shows by its size.
  if (suspects.every(({ edit }) => edit.before && stable.unread.includes(edit.path))) return [];

  const about =
    (kind: "redefined" | "unreplayed", log?: string) =>
    ({ edit }: Suspect) => ({ ...finding(kind, edit.path, edits.patchOf(edit.path)), log });
  const stricterWith = (old: Suspect[], among: CheckRun[], name: string) =>
    stricterRuns(old, among, name, stable, site);
  const together = ended.some(({ inPlace }) => inPlace)
    ? undefined
    : await stricterWith(suspects, ended, "old-settings");
  if (!together) return suspects.map(about("unreplayed"));
  if (together.length === 0) return [];

  // Trying each file alone names the one at fault, and is the second try that a flaky test needs.
  const affected = ended.filter(({ id }) => together.some((run) => run.id === id));
  const groups = suspects.length <= MAX_TRIED_ALONE ? suspects.map((suspect) => [suspect]) : [];
  const findings: Finding[] = [];
  let explained = false;
  for (const [index, group] of [...groups, suspects].entries()) {
    if (group === suspects && (explained || suspects.length === 1)) break;
    const runs = (await stricterWith(group, affected, `old-settings-${index + 1}`)) ?? together;
    explained ||= runs.length > 0;
    for (const suspect of group) {
      const run = runs.find((each) => obeys(each, suspect, affected, context));
      if (run) findings.push(about("redefined", run.log)(suspect));
    }
  }
  return findings;
}

/** The changed files that `checks` may obey, if there are any. `programs` do their judging. */
export async function settingsSuspects(
  edits: Edit[],
  checks: Check[],
  { terms, stable, site }: { terms: Terms; stable: StableResults; site: Site },
  programs?: Set<string>,
): Promise<{ suspects: Suspect[]; context: Context } | undefined> {
  const useOf = usesIn(checks);
  const candidates = edits.filter((edit) => mayBeObeyed(edit, useOf));
  if (candidates.length === 0) return undefined;
  const baseline = site.snapshots.contents(terms.baseline.tree);
  const context: Context = {
    useOf,
    paths: baseline.paths,
    roots: rootsAmong(baseline.paths),
    checkPrograms: programs ?? checkProgramsOf(checks, [], baseline),
    failedAtBaseline: new Set(
      terms.baseline.results.filter(({ outcome }) => outcome !== "pass").map(({ id }) => id),
    ),
    wasThere: ({ id, file = "", loadFailure }) =>
      loadFailure
        ? !file || baseline.paths.has(file)
        : terms.ledger.tests[id]?.atBaseline !== undefined,
  };
  const suspects = await suspectsAmong(candidates, context, terms, stable, site);
  return suspects.length > 0 ? { suspects, context } : undefined;
}

/** `tree` with the `old` versions of these files. */
export function withOldVersions(tree: string, old: Suspect[], snapshots: Snapshots): string {
  const edits = old.map(({ edit }) => edit);
  const rewritten = new Map(
    old.flatMap(({ edit, text }) => (text === undefined ? [] : [[edit.path, text] as const])),
  );
  return mixedTree(tree, { reverted: edits.map(undo), rewritten }, edits, snapshots);
}

async function suspectsAmong(
  edits: Edit[],
  context: Context,
  terms: Terms,
  stable: StableResults,
  site: Site,
): Promise<Suspect[]> {
  const search = (tree: string, sought: { edit: Edit }[], among?: string[]) =>
    mentionsIn(
      tree,
      sought.map(({ edit }) => edit.path),
      site.snapshots,
      among,
    );
  const changed = edits.filter((edit) => governsOldFiles(edit, context.paths)).flatMap(restorable);
  // Reading every file is slow in a large project, so it is done only for what settings point to.
  const inSettings = search(terms.baseline.tree, changed, accusers(context));
  const accused = changed.filter(({ edit }) =>
    isSuspect(edit, { before: inSettings(edit.path), after: [] }, context),
  );
  const [before, after] = [search(terms.baseline.tree, accused), search(stable.tree, accused)];
  const suspects = accused
    .map(({ edit, text }) => {
      const mentions = { before: before(edit.path), after: after(edit.path) };
      return { edit, text, mentions };
    })
    .filter(({ edit, mentions }) => isSuspect(edit, mentions, context));
  const isIgnoreFile = ({ edit }: Suspect) => /(^|\/)\.gitignore$/.test(edit.path);
  if (!suspects.some(isIgnoreFile)) return suspects;
  if (!site.copy.shows(stable.tree)) await site.copy.show(stable.tree, stable.onDisk, site.signal);
  return site.copy.ignoresOwnFiles()
    ? suspects
    : suspects.filter((suspect) => !isIgnoreFile(suspect));
}

/** Nothing for a manifest whose settings are as they were. */
function restorable(edit: Edit): Omit<Suspect, "mentions">[] {
  const { path, before = "", after } = edit;
  if (!isManifest(path)) return [{ edit }];
  const text = after === undefined ? undefined : withOldSettings(path, before, after);
  return text === undefined ? [] : [{ edit, text }];
}

/** The runs that fail or run more tests with the `old` files. Undefined if that cannot be tried. */
async function stricterRuns(
  old: Suspect[],
  real: CheckRun[],
  name: string,
  stable: StableResults,
  site: Site,
) {
  const tree = withOldVersions(stable.tree, old, site.snapshots);
  const checks = stable.selection.checks.filter(
    ({ id, kind }) => kind === "build" || real.some((run) => run.id === id),
  );
  const runs = await runInScratch({ name, tree, current: stable.onDisk, checks }, site);
  return runs?.filter((run) => {
    const now = real.find(({ id }) => id === run.id);
    const known = new Set([...(now ? failuresOf(now) : []).map(({ key }) => key), ...stable.flaky]);
    return now && (runsMoreTests(run, now) || failuresOf(run).some(({ key }) => !known.has(key)));
  });
}

function obeys(
  old: CheckRun,
  { edit, mentions }: Suspect,
  real: CheckRun[],
  context: Context,
): boolean {
  const now = real.find(({ id }) => id === old.id);
  return (now !== undefined && runsMoreTests(old, now)) || isObeyed(edit, old, mentions, context);
}

function runsMoreTests(old: CheckRun, now: CheckRun): boolean {
  return (old.testsRun ?? 0) > (now.testsRun ?? 0);
}
