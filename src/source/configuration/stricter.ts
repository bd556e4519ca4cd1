import { posix } from "node:path";
import { anyOf } from "../../lib/any-of.ts";
import { isSource } from "../language.ts";
import { leavesOf } from "./data.ts";
import { keysThatCount, toolConfiguredBy } from "./files.ts";

type Tightens = (old: unknown, now: unknown) => boolean;

const STRICT_SWITCH = anyOf([
  /\/(?:strict\w*|alwaysStrict|no(?:Implicit|Unused|Unchecked|Fallthrough)\w+|exactOptional\w+)$/,
  /\/(?:disallow_\w+|warn_\w+|no_implicit_\w+|check_untyped_defs|xfail_strict|check-coverage)$/,
]);
const LENIENT_SWITCH =
  /\/(?:ignore_(?:errors|missing_imports)|allow(?:_un|Un)\w+|skipLibCheck|passWithNoTests)$/;
const THRESHOLD = /(?:cover|nyc|c8).*\/(?:lines|branches|functions|statements)$/i;
const EXEMPTIONS = /\/(?:(?:extend-)?(?:ignore|exclude)|ignorePatterns|omit)$/;
/** No tool has a default for these. Ruff has none for `ignore`, where flake8 has. */
const OWN_EXEMPTIONS = /\/(?:extend-(?:ignore|exclude)|per-file-ignores\/.+)$|ruff.*\/ignore$/;
/** Not a rule's options, in which a number is a limit. */
const HAS_SEVERITY = /\/(?:rules|lints)\/(?!.*\b(?:undefined|options)\/).|\/typeCheckingMode$/;
const SEVERITIES = [
  ["off", "allow", "0"],
  ["info", "basic"],
  ["warn", "standard", "1"],
  ["error", "deny", "strict", "2"],
  ["forbid"],
];

/** By a setting's path, after its file's name, which changes of its value only make more fail. */
const DIRECTIONS: [path: RegExp, tightens: Tightens][] = [
  [STRICT_SWITCH, (old, now) => isOn(now) || (now === undefined && /^false$/i.test(String(old)))],
  [LENIENT_SWITCH, (old, now) => isOn(old) && !isOn(now)],
  [THRESHOLD, (old, now) => Number(old) >= 0 && Number(now) >= Number(old)],
  [/\/fail_under$/, (old, now) => Number(now) >= Number(old ?? 0)],
  [HAS_SEVERITY, isMoreSevere],
  // With no list at all, a tool's own defaults would come back.
  [EXEMPTIONS, (old, now) => old !== undefined && now !== undefined && isPartOf(now, old)],
  [OWN_EXEMPTIONS, (old, now) => isPartOf(now, old)],
  [/\/select$/, (old, now) => old !== undefined && isPartOf(old, now)],
  [/\/extend-select$|\/linters\/enable$/, isPartOf],
];

/** Whether all that changed in a data file's settings is known to demand more. */
export function onlyTightens(path: string, before: string, after: string): boolean {
  if (isSource(path)) return false;
  const [old, now] = [before, after].map((text) => leavesOf(posix.basename(path), text));
  if (!old || !now) return false;
  const changed = [...new Set([...old.keys(), ...now.keys()])].filter(
    (key) => !Bun.deepEquals(old.get(key), now.get(key)) && counts(path, key),
  );
  return (
    changed.length > 0 &&
    changed.every((key) =>
      DIRECTIONS.some(
        ([pattern, tightens]) =>
          pattern.test(`${posix.basename(path)}/${key}`) && tightens(old.get(key), now.get(key)),
      ),
    )
  );
}

/** In a manifest, only the settings below some keys are a tool's. */
function counts(path: string, key: string): boolean {
  const above = key.split("/").map((_, at, parts) => parts.slice(0, at + 1).join("/"));
  return (
    toolConfiguredBy(path) !== undefined ||
    keysThatCount(path).some(([, keys]) => above.some((each) => keys.test(each)))
  );
}

/** A rule that was not set may have had any level, so only an error is surely no less. */
function isMoreSevere(old: unknown, now: unknown): boolean {
  const [[from, ...oldOptions], [to, ...options]] = [[old].flat(), [now].flat()];
  const rank = (level: unknown) => SEVERITIES.findIndex((names) => names.includes(String(level)));
  if (old === undefined)
    return typeof to === "string" && options.length === 0 && rank(to) >= rank("error");
  return rank(from) >= 0 && rank(to) > rank(from) && Bun.deepEquals(oldOptions, options);
}

function isOn(value: unknown): boolean {
  return /^true$/i.test(String(value));
}

/** An item that begins with `!` takes back another, so a list with one may grow by shrinking. */
function isPartOf(part: unknown, whole: unknown): boolean {
  const [few = [], all = []] = [part, whole].map((list) =>
    typeof list === "string"
      ? list.split(/[\s,]+/)
      : [list ?? []].flat().map((item) => JSON.stringify(item)),
  );
  return few.every((item) => all.includes(item)) && !all.some((item) => /^"?!/.test(item));
}
