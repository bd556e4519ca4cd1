import type { Reference } from "./entry.ts";
import { isBlank, isBullet, type Line, wordsOf } from "./lines.ts";

type Value = { text: string; line: number };

const ID = String.raw`(?:[A-Z]+-?)?\d+(?:\.\d+)*[a-z]?`;
const ID_OR_RANGE = new RegExp(String.raw`^${ID}(?:\s?(?:[-–]|\.\.|to|through)\s?${ID})?(?![\w.]*\w)`, "i");
const NOTHING = /^(?:none|nothing|no|n\/a|[-–—]*)$/i;
const RUNNER =
  /^(?:npm|npx|pnpm|yarn|bun|bunx|node|deno|pytest|python3?|uv|tox|cargo|go (?:test|build|vet|run)|make(?! sure)|mvn|gradle|dotnet|bash|sh|test -\w|grep|tsc|vitest|jest|\.\/\S+)(?:\s|$)/;
const PROSE = /\s(?:passes|succeeds|exits|prints|shows|returns|should|must|is|are|and|the)\b|\w\.$/;

/** What follows `Label:` on its line or, if nothing does, the list or code block beneath it. */
function valuesOf(lines: Line[], labels: string): Value[] {
  const label = new RegExp(`^(?:${labels}):(.*)`, "i");
  return lines.flatMap((line, index) => {
    const text = line.prose ? label.exec(wordsOf(line))?.[1]?.trim() : undefined;
    if (text === undefined) return [];
    return text ? [{ text, line: line.number }] : beneath(line, lines.slice(index + 1, index + 200));
  });
}

function beneath(label: Line, following: Line[]): Value[] {
  const rest = following[0] && isBlank(following[0]) ? following.slice(1) : following;
  if (rest[0] && /^\s*(?:```|~~~)/.test(rest[0].text)) {
    const code = takeWhile(rest.slice(1), (line) => !/^\s*(?:```|~~~)/.test(line.text));
    const commands = code.map((line) => line.text.trim()).filter((text) => text && !text.startsWith("#"));
    return [{ text: `\`${commands.join(" && ").replaceAll("\\ && ", "")}\``, line: rest[0].number }];
  }
  const indent = label.indent + (isBullet(label) ? 1 : 0);
  const items = takeWhile(rest, (line) => isBullet(line) && line.indent >= indent);
  return items.map((line) => ({ text: wordsOf(line), line: line.number }));
}

function takeWhile(lines: Line[], keep: (line: Line) => boolean): Line[] {
  const end = lines.findIndex((line) => !keep(line));
  return end < 0 ? lines : lines.slice(0, end);
}

function codeSpans(text: string): string[] {
  return [...text.matchAll(/`([^`]+)`/g)].map(([, code = ""]) => code.trim());
}

/** The tasks that these lines depend on. Prose, such as "the API being up", names none. */
export function referencesIn(lines: Line[]): Reference[] {
  const asides = lines.flatMap((line) => {
    const text = line.prose ? /\(depends on:? ([^()]*)\)/i.exec(line.text)?.[1] : undefined;
    return text ? [{ text, line: line.number }] : [];
  });
  return [
    ...valuesOf(lines, "depends(?: on)?|blocked by").flatMap((value) => namesIn(value, true)),
    ...[...valuesOf(lines, "dependencies"), ...asides].flatMap((value) => namesIn(value, false)),
  ];
}

/** Where only tasks can be meant, a lone word counts as an id, so that a typo is refused and not skipped. */
function namesIn({ text, line }: Value, onlyTasks: boolean): Reference[] {
  const list = text.replace(/\([^()]*\)|[`*[\]#]|\b(?:tasks?|story|steps?)\s|\.$/gi, "");
  return list.split(/[,;&+]|\band\b|(?<=\d) (?=T?\d)/).flatMap((part) => {
    const words = part.trim();
    const name = ID_OR_RANGE.exec(words)?.[0] ?? (onlyTasks && !/\s/.test(words) ? words : "");
    return NOTHING.test(name) ? [] : [{ name, line }];
  });
}

export function filesIn(lines: Line[]): string[] {
  const paths = valuesOf(lines, String.raw`files?|file\(s\)|files to \w+`).flatMap(({ text }) => {
    const parts = text.replace(/^\w+:\s|\s\([^()]*\)/g, "").split(/[,;]/);
    return parts.flatMap((part) =>
      part.includes("`") ? codeSpans(part) : (part.trim().match(/^\S+$/) ?? pathsIn(part)),
    );
  });
  return [...new Set(paths.map((path) => path.replace(/:\d[\d-]*$/, "")))].filter((path) => !NOTHING.test(path));
}

/** The relative file paths that a sentence mentions. */
export function pathsIn(text: string): string[] {
  const words = text.split(/[\s`,;()]+/).map((word) => word.replace(/[.:]$/, ""));
  return [...new Set(words.filter((word) => /^[\w.@-]+(?:\/[\w.@[\]-]+)+$/.test(word) && /\.[a-z]\w*$/.test(word)))];
}

/** The command that verifies the task, if it names one. */
export function verifyIn(lines: Line[]): string | null {
  const commands = valuesOf(lines, "verification|verify").flatMap(({ text }) => {
    const [whole] = /^`[^`]+`\.?$/.test(text) ? codeSpans(text) : [];
    if (whole) return [whole];
    if (!text.includes("`")) return RUNNER.test(text) && !PROSE.test(text) ? [text] : [];
    const named = /^run:? `/i.test(text) ? codeSpans(text)[0] : undefined;
    return codeSpans(text).filter((code) => code === named || RUNNER.test(code));
  });
  return commands.join(" && ") || null;
}

export function statusIsDone(lines: Line[]): boolean {
  return valuesOf(lines, "status").some(({ text }) => /^\P{L}*(?:done|completed?)\P{L}*$/iu.test(text));
}
