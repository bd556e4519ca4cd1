import { type CiCheck, checksOfStep } from "../ci/checks.ts";
import { lowersLimit } from "../ci/limits.ts";
import { ciSteps, isCiFile } from "../ci/steps.ts";
import { rules, targetsOf } from "../commands/tools.ts";
import { combined } from "../pattern.ts";

export const EXCLUDING = combined(
  ["--ignore", "--exclude", ...rules(({ options }) => options?.excluding)],
  { before: "^", after: "(?:=|$)" },
);
const WHOLE_WORD = { before: "^", after: "$" };
const LENIENT = combined(
  rules(({ options }) => options?.lenient),
  WHOLE_WORD,
);
const STRICT = combined(["--strict", ...rules(({ options }) => options?.strict)], WHOLE_WORD);
const WHOLE_SUITE = /^(?:test[:-])?(?:cov|coverage)$|^test[:-](?:ci|all)$/;

/**
 * Whether a CI file's checks ask less than they did. Undefined stands for no file. `elsewhere`
 * are the other changed files, since a step may have moved to one of them.
 */
export function loosensCi(
  path: string,
  before: string | undefined,
  after: string | undefined,
  elsewhere: { path: string; after?: string | undefined }[] = [],
): boolean {
  if (!isCiFile(path) || before === undefined) return false;
  const oldSteps = ciSteps(path, before);
  const newSteps = [{ path, after }, ...elsewhere.filter((file) => file.path !== path)]
    .filter((file) => isCiFile(file.path))
    .flatMap((file) => ciSteps(file.path, file.after ?? ""));
  const [old, now] = [oldSteps.flatMap(checksOfStep), newSteps.flatMap(checksOfStep)];
  const gained = now.filter(
    ({ tool, enforced }) => enforced && old.every((check) => check.tool !== tool),
  );
  const limitMayHaveMoved = gained.some(({ certain }) => certain);
  return (
    old.some((check) => check.enforced && check.certain && isWeakened(check, old, now, gained)) ||
    lowersLimit(oldSteps, newSteps, limitMayHaveMoved)
  );
}

function isWeakened(check: CiCheck, old: CiCheck[], now: CiCheck[], gained: CiCheck[]): boolean {
  const same = (checks: CiCheck[], enforced: boolean) =>
    checks.filter((other) => other.tool === check.tool && other.enforced === enforced);
  const kept = same(now, true);
  const mayNowFail =
    same(now, false).length > same(old, false).length && kept.length < same(old, true).length;
  if (mayNowFail) return true;
  const runsAsVariant =
    check.tool === "test" && now.some(({ tool, enforced }) => enforced && WHOLE_SUITE.test(tool));
  if (kept.length === 0) return !runsAsVariant && !gained.some((other) => mayReplace(other, check));
  // A suite that is split over several steps leaves something out of each.
  return kept.length <= same(old, true).length && kept.every((other) => asksLess(other, check));
}

function mayReplace(next: CiCheck, old: CiCheck): boolean {
  if (!next.certain) return !/build|setup|install|prepare|clean|docs?\b/.test(next.tool);
  return next.purpose === old.purpose || next.purpose === "any" || old.purpose === "any";
}

function asksLess(next: CiCheck, old: CiCheck): boolean {
  const before = exclusionsOf(old);
  return (
    exclusionsOf(next).some((exclusion) => !before.includes(exclusion)) ||
    (old.args.some((arg) => STRICT.test(arg)) && !next.args.some((arg) => STRICT.test(arg))) ||
    (old.purpose === "test" && narrows(pathsOf(next), pathsOf(old)))
  );
}

function exclusionsOf({ args }: CiCheck): string[] {
  return args
    .flatMap((arg, at) => {
      if (!EXCLUDING.test(arg)) return LENIENT.test(arg) ? [arg] : [];
      return arg.includes("=") ? [arg] : [`${arg}=${args[at + 1]}`];
    })
    .filter((exclusion) => !exclusion.includes("$"));
}

/** What follows an option may be its value, and not a path to test. */
function pathsOf({ args }: CiCheck): string[] {
  const isValue = (at: number) => /^--[^=]+$|^-(?:[cop]|cover\w+)$/.test(args[at - 1] ?? "");
  return targetsOf({ args: args.filter((_, at) => !isValue(at)) });
}

function narrows(next: string[], old: string[]): boolean {
  if (next.length === 0 || next.some((path) => path.includes("$"))) return false;
  if (old.length === 0) return next.every((path) => path.includes("/"));
  return next.every((path) => old.some((folder) => path.startsWith(`${folder}/`)));
}
