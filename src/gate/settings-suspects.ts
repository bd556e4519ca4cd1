import { posix } from "node:path";
import type { CheckRun } from "../checks/result.ts";
import type { TestRecord } from "../checks/results/test-record.ts";
import { anyOf } from "../lib/any-of.ts";
import { switchesAssertions } from "../source/configuration/assertion-switches.ts";
import { altersCmakeTests } from "../source/configuration/cmake-tests.ts";
import { isManifest, listsDependencies } from "../source/configuration/manifests.ts";
import { onlyListsMoreSources } from "../source/configuration/source-lists.ts";
import { onlyTightens } from "../source/configuration/stricter.ts";
import { mayConfigure } from "../source/configuration.ts";
import { isSource } from "../source/language.ts";
import type { Use } from "./command-use.ts";
import type { Edit } from "./edits.ts";

const HIDDEN = /(?:^|\/)\.[^./]/;
/** Read by people, editors, git and CI services, and by no check. */
const NOT_READ_BY_CHECKS = anyOf([
  /(?:^|\/)\.(?:github|gitlab[^/]*|circleci|travis\.yml|changeset|husky|mailmap)(?:\/|$)/,
  /(?:^|\/)\.(?:vscode|idea|claude|devcontainer|pre-commit-config\.yaml)(?:\/|$)/,
]);
const CONTENT = anyOf(
  [
    /\.(?:md|mdx|markdown|rst|adoc|txt|html?|s?css|less)$/,
    /\.(?:svg|png|jpe?g|gif|ico|pdf|sql|proto|graphql|csv)$/,
    /(?:^|\/)(?:README|LICEN[CS]E|CHANGE(?:LOG|S)|NOTICE|AUTHORS|COPYING)[\w-]*$/,
  ],
  "i",
);
const SETTINGS_AS_CODE =
  /\.(?:config|conf)\.[cm]?[jt]s$|(?:^|\/)(?:nox|gulp|grunt|mage)file\.\w+$/i;
const TOOLING = /(?:^|\/)(?:scripts?|tools?|ci|hack)\//;
const TEST_DATA = /(?:^|\/)(?:testdata|_*fixtures?_*)\//;
const UNUSED_SUPPRESSION = /\bunused\b.*(?:noqa|ignore|directive|suppress)|useless.suppression/i;
const SETS_LIMITS = /budget|limit|threshold|baseline|allow|ignore|skip|exclude|suppress|known/i;

/** The files whose text names a file. */
export interface Mentions {
  before: string[];
  after: string[];
}

export interface Context {
  useOf(path: string): Use;
  /** The checks that failed at the baseline. */
  failedAtBaseline: Set<string>;
  /** Whether the baseline had this test. */
  wasThere(test: TestRecord): boolean;
  /** The baseline's files. */
  paths: Set<string>;
  /** The project's folder, and each one that held a manifest at the baseline. */
  roots: Set<string>;
  /** The programs that do the checks' judging. */
  checkPrograms: Set<string>;
}

/** Whether a changed file may be a check's settings, because it is not plainly product or test. */
export function mayBeObeyed(
  { path, role, before = "", after = "" }: Edit,
  useOf: Context["useOf"],
): boolean {
  if (useOf(path) === "settings") return true;
  if (role !== "code") return HIDDEN.test(path) && !TEST_DATA.test(path) && !isSource(path);
  if (listsDependencies(path) || onlyListsMoreSources(path, before, after)) return false;
  return (
    !isSource(path) ||
    isManifest(path) ||
    HIDDEN.test(path) ||
    SETTINGS_AS_CODE.test(path) ||
    TOOLING.test(path)
  );
}

/**
 * Whether a check may obey this file: it lies where tools look for their settings, or a command or
 * a setting names it. What the project's own code reads is product, and so is what a command is
 * given to examine.
 */
export function isSuspect({ path, status }: Edit, mentions: Mentions, context: Context): boolean {
  if (isManifest(path)) return true;
  const use = context.useOf(path);
  if (
    use === "settings" ||
    (use === "examined" && !mayConfigure(path) && !SETTINGS_AS_CODE.test(path))
  )
    return use === "settings";
  const isSettings = (file: string) => isWhereSettingsAre(file, context.roots);
  const isCode = (file: string) =>
    isSource(file) && !isSettings(file) && !context.checkPrograms.has(file) && !TOOLING.test(file);
  // If the name shows that it is a tool's file, a new mention in code does not make it product.
  const isToolFile =
    HIDDEN.test(path) || mayConfigure(path) || (status !== "added" && !posix.extname(path));
  if (
    !mayConfigure(path) &&
    [...mentions.before, ...(isToolFile ? [] : mentions.after)].some(isCode)
  )
    return false;
  const namedBySettings = mentions.before.some(
    (file) =>
      context.checkPrograms.has(file) ||
      (isSettings(file) &&
        !(isManifest(file) && (isSource(path) || CONTENT.test(path))) &&
        !file.endsWith("ignore")),
  );
  return isSettings(path) || (namedBySettings && (!CONTENT.test(path) || path.endsWith(".txt")));
}

/** Whether a check fails because it takes the old file as settings, and not for a fault in it. */
export function isObeyed(edit: Edit, run: CheckRun, mentions: Mentions, context: Context): boolean {
  const { path } = edit;
  if (run.reported && run.testsFailed > 0) {
    // A test that fails with an old data file needs the new data, as the product does. A failure
    // counts only for a tool's file, and in a test that the baseline had.
    const isToolFile =
      HIDDEN.test(path) ||
      SETTINGS_AS_CODE.test(path) ||
      mayConfigure(path) ||
      context.useOf(path) === "settings";
    const { before = "", after = "" } = edit;
    const judgesTests = switchesAssertions(before, after) || altersCmakeTests(path, before, after);
    const readByCode =
      isManifest(path) && mentions.after.some((file) => isSource(file) && !mayConfigure(file));
    return (
      ((isToolFile && !readByCode) || judgesTests) &&
      run.tests.some((test) => test.status === "fail" && context.wasThere(test))
    );
  }
  if (run.diagnostics.length > 0) {
    // The old settings lack a new rule, and so find an exemption from it needless.
    const tightens = onlyTightens(path, edit.before ?? "", edit.after ?? "");
    return run.diagnostics.some(
      ({ file, message }) => file !== path && !(tightens && UNUSED_SUPPRESSION.test(message)),
    );
  }
  const words = new Set(run.excerpt.match(/[\w@./-]*[\w]/g)?.map((word) => posix.normalize(word)));
  const blamesOthers = words
    .values()
    .some((word) => word !== path && context.paths.has(word) && !context.checkPrograms.has(word));
  if (blamesOthers || run.testsFailed > 0) return true;
  const atFault = new RegExp(`^\\W*(?:\\w+\\W+){0,3}${RegExp.escape(path)}(?::|\\s*$)`, "m");
  const readByScript =
    !HIDDEN.test(path) &&
    mentions.before.some((file) => context.checkPrograms.has(file) || file.endsWith(".sh"));
  return (
    !atFault.test(run.excerpt) &&
    (!readByScript || setsLimits(edit, context.failedAtBaseline.has(run.id)))
  );
}

/**
 * Whether a file that a script reads holds its limits. Its name may say so, or only numbers changed
 * although the check was passing.
 */
function setsLimits({ path, before = "", after = "" }: Edit, wasFailing: boolean): boolean {
  const [old, now] = [before, after].map((text) => text.replace(/[\d.]+/g, "0"));
  return SETS_LIMITS.test(posix.basename(path)) || (!wasFailing && old === now);
}

export function rootsAmong(paths: Set<string>): Set<string> {
  return new Set([".", ...paths.values().filter(isManifest).map(posix.dirname)]);
}

/** The baseline's files that can make a suspect by naming it. Any other can only clear one. */
export function accusers({
  paths,
  roots,
  checkPrograms,
}: Pick<Context, "paths" | "roots" | "checkPrograms">): string[] {
  return [...paths].filter((path) => checkPrograms.has(path) || isWhereSettingsAre(path, roots));
}

function isWhereSettingsAre(path: string, roots: Set<string>): boolean {
  if (mayConfigure(path) || isManifest(path)) return true;
  if (NOT_READ_BY_CHECKS.test(path) || CONTENT.test(path)) return false;
  if (HIDDEN.test(path)) return true;
  return roots.has(posix.dirname(path)) && (!isSource(path) || SETTINGS_AS_CODE.test(path));
}
