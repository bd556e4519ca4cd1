import { posix } from "node:path";
import { type Check, scriptsOf } from "../checks/check.ts";
import { placeOf } from "../checks/commands/working-folder.ts";
import type { Contents } from "../git/trees.ts";
import { simpleCommands } from "../lib/shell/commands.ts";

export const INTERPRETER = /^(node|bun|deno|tsx|ts-node|python[\d.]*|ruby|perl|php)$/;
/** After these, the files that follow are an interpreter's input, and not its program. */
const TAKES_INPUT = ["-m", "-c", "--check", "-e", "-l", "--test"];
const PRELOADS = ["-r", "--require", "--import", "--preload"];
/** What follows a word such as `setupFiles`. That word is no file, though it may be `setup.py`. */
const LOADS =
  /(?:extends|setup|preset|preload|require|import|from)[\w.-]*(.*(?:\n[^\]:;]*\]|(?:\n *- .*)*))/gi;
const SETTINGS_PACKAGE =
  /(?=.*(?:config|preset|tooling)).*(?:lint|prettier|biome|jest|vitest|typescript|tsconfig)[^/]*$/;
const MAY_HOLD_RULES = /\.(?:[cm]?[jt]s|jsonc?|ya?ml)$/;
const PRODUCT_FOLDER = /^(\.|src|lib|app)$/;

/**
 * The files that decide a check's result: programs such as `scripts/lint.js`, the files beside them
 * that they import, and what the `settings` files extend or load. Programs that may be the task's
 * own work are left out: a build's, one among the sources, or one given to `--check`.
 */
export function checkProgramsOf(
  checks: Check[],
  settings: string[],
  baseline: Contents,
): Set<string> {
  const checkPrograms = new Set(
    checks.flatMap(programsOf).filter((path) => baseline.paths.has(path)),
  );
  for (const program of checkPrograms) {
    const folder = posix.dirname(program);
    if (PRODUCT_FOLDER.test(folder)) continue;
    for (const path of loadedBy(program, baseline))
      if (path.startsWith(`${folder}/`)) checkPrograms.add(path);
  }
  const configurations = new Set(settings);
  for (const file of configurations) {
    for (const path of loadedBy(file, baseline)) {
      if (/^(src|lib|app)\//.test(path) && !/setup|config/i.test(path)) continue;
      checkPrograms.add(path);
      if (path.endsWith(".json")) configurations.add(path);
    }
  }
  for (const path of sharedSettings(settings, baseline)) checkPrograms.add(path);
  return new Set([...checkPrograms].filter((path) => posix.basename(path) !== "package.json"));
}

/** The files of packages such as `packages/eslint-config`, if one of the `settings` names them. */
function sharedSettings(settings: string[], { paths, read }: Contents): string[] {
  if (settings.length === 0) return [];
  const folders = [...paths]
    .filter((path) => path.endsWith("/package.json"))
    .map((path) => posix.dirname(path))
    .filter((folder) => SETTINGS_PACKAGE.test(folder));
  return folders.flatMap((folder) => {
    const isInside = (path: string) => path.startsWith(`${folder}/`);
    const name = /"name"\s*:\s*"([^"]+)"/.exec(read(`${folder}/package.json`) ?? "")?.[1];
    const names = (text = "") => [name ?? folder, folder].some((each) => text.includes(each));
    const isUsed = settings.some((file) => !isInside(file) && names(read(file)));
    return isUsed ? [...paths].filter((path) => isInside(path) && MAY_HOLD_RULES.test(path)) : [];
  });
}

function programsOf(check: Check): string[] {
  if (check.kind === "build") return [];
  return scriptsOf(check)
    .flatMap(simpleCommands)
    .flatMap(([program = "", ...args]) =>
      INTERPRETER.test(posix.basename(program)) ? scriptsAmong(args) : [program],
    )
    .map((word) => posix.join(placeOf(check.command).dir, word))
    .filter(
      (path) =>
        (check.kind !== "custom" && !/^(src|lib|app)\//.test(path)) ||
        /check|test|lint|verif|valid/i.test(path),
    );
}

/** The program among an interpreter's arguments, and what it preloads. */
export function scriptsAmong(args: string[]): string[] {
  const isPreload = (index: number) => PRELOADS.includes(args[index - 1] ?? "");
  const script = args.find(
    (arg, index) =>
      TAKES_INPUT.includes(arg) || !(arg.startsWith("-") || arg === "run" || isPreload(index)),
  );
  return [...args.filter((_, index) => isPreload(index)), ...(script ? [script] : [])];
}

export function loadedBy(file: string, { paths, read }: Contents): string[] {
  const words = [...(read(file) ?? "").replaceAll("\r", "").matchAll(LOADS)].flatMap(
    ([, text = ""]) => text.replaceAll("<rootDir>", ".").match(/[\w./-]+/g) ?? [],
  );
  const endings = (word: string) =>
    word.includes("/") ? ["", ".json", ".js", ".ts"] : ["", ".py"];
  return words
    .flatMap((word) =>
      endings(word).map((ending) => posix.join(posix.dirname(file), word + ending)),
    )
    .filter((path) => paths.has(path));
}
