import { relocated, targetOf } from "./imports/module-paths.ts";
import { goSpecifiers, jsSpecifiers, pathSpecifiers, type Specifier } from "./imports/specifiers.ts";
import { languageOf } from "./language.ts";
import { tokenize } from "./syntax/tokens.ts";

export interface Moves {
  deleted: string[];
  added: string[];
}

interface Edit {
  start: number;
  end: number;
  text: string;
}

/**
 * `before`, with only those module specifiers changed that `after` changed from a deleted module to an added one.
 * `afterPath` is where `after` lives, if the test moved too; the result works at `path`.
 */
export function followMoves(path: string, before: string, after: string, moves: Moves, afterPath = path): string {
  const [old, now] = [specifiersOf(path, before), specifiersOf(afterPath, after)];
  const lacks = (specifiers: Specifier[], module: string) =>
    path !== afterPath || specifiers.every((other) => other.module !== module);
  const arrivals = innermost(
    now.filter(({ module }) => targetOf(afterPath, module, moves.added) && lacks(old, module)),
  );
  const departures = innermost(old.filter(({ module }) => targetOf(path, module, moves.deleted) && lacks(now, module)));
  const edits = departures.flatMap((departure) => {
    const arrival = successorOf(departure, departures, arrivals);
    return arrival
      ? editsFor(path, before, departure, { ...arrival, module: relocated(arrival.module, afterPath, path) })
      : [];
  });
  return edits
    .sort((a, b) => b.start - a.start)
    .reduce((text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end), before);
}

/** Where a module and its parent both moved, one path names both. */
function innermost(specifiers: Specifier[]): Specifier[] {
  return [...new Map(specifiers.map((specifier) => [specifier.start, specifier])).values()];
}

function specifiersOf(path: string, text: string): Specifier[] {
  const language = languageOf(path);
  if (language === "js") return jsSpecifiers(text);
  if (language === "go") return goSpecifiers(text);
  return language === "other" ? [] : pathSpecifiers(text, language);
}

/** Formatters sort imports, so the names imported and the file's name say more than the order does. */
function successorOf({ module }: Specifier, departures: Specifier[], arrivals: Specifier[]): Specifier | undefined {
  const names = departures.filter((other) => other.module === module).flatMap((other) => other.names);
  const leaf = (name: string) =>
    name
      .replace(/\.[cm]?[jt]sx?$/, "")
      .split(/[/.:]/)
      .at(-1);
  const modules = (specifiers: Specifier[]) => [...new Set(specifiers.map((specifier) => specifier.module))];
  const [from, to] = [modules(departures), modules(arrivals)];
  return (
    arrivals.find((arrival) => arrival.names.some((name) => names.includes(name))) ??
    arrivals.find((arrival) => leaf(arrival.module) === leaf(module)) ??
    arrivals.find((arrival) => from.length === to.length && arrival.module === to[from.indexOf(module)])
  );
}

function editsFor(path: string, before: string, from: Specifier, to: Specifier): Edit[] {
  const edits = [{ start: from.start, end: from.end, text: from.rewrite?.(to.module) ?? to.module }];
  const qualifier = from.qualifierFor?.(to.module);
  if (!qualifier || qualifier.old === qualifier.now) return edits;
  const tokens = tokenize(before, languageOf(path));
  const uses = tokens.filter(({ kind, start }, index) => {
    const isUse =
      kind === "word" &&
      /^(?:\.|::)/.test(before.slice(start + qualifier.old.length, start + qualifier.old.length + 2));
    return (
      isUse &&
      before.startsWith(qualifier.old, start) &&
      (start < from.start || start >= from.end) &&
      !/^(?:\.|::|from|import|use)$/.test(tokens[index - 1]?.text ?? "")
    );
  });
  return [...edits, ...uses.map(({ start }) => ({ start, end: start + qualifier.old.length, text: qualifier.now }))];
}
