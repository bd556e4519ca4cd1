import { headline } from "../../text.ts";
import { AssertionReader } from "./assertion-reader.ts";
import { doctestsOf } from "./doctests.ts";
import { testItemsOf } from "./inline-tests.ts";
import { isSource, languageOf } from "./language.ts";
import { roleOf } from "./roles.ts";
import { withBraces } from "./statements.ts";
import { flatten, type Node, parse } from "./tree.ts";

export interface SourceFile {
  path: string;
  text: string;
}

interface Assertion {
  path: string;
  line: string;
  claim: string;
  guards: string[];
}

/** A stretch of test code: a file, or a doctest. */
interface Unit extends SourceFile {
  nodes: Node[];
  guards: string[];
}

const MAX_LINE = 200;

/** Each assertion and table row. A signature changes with what is asserted or what guards it, not with layout or local names. */
export function assertionsOf(path: string, text: string): { signature: string; line: string }[] {
  return assertionsIn([{ path, text }]).map(({ claim, guards, line }) => ({
    signature: [...guards, claim].join(" ⊢ "),
    line,
  }));
}

/** The assertions of `before` that no file of `after` makes. One that only shed a guard, such as a skip, is kept. */
export function lostAssertions(before: SourceFile[], after: SourceFile[]): { path: string; line: string }[] {
  const remaining = Map.groupBy(assertionsIn(after), ({ claim }) => claim);
  const take = (old: Assertion, fits: (candidate: Assertion) => boolean): boolean => {
    const candidates = remaining.get(old.claim) ?? [];
    const index = candidates.findIndex(fits);
    if (index >= 0) candidates.splice(index, 1);
    return index >= 0;
  };
  const same = (a: Assertion, b: Assertion) => a.guards.join() === b.guards.join();
  // The closest matches go first, so that a loss is reported where it happened.
  return assertionsIn(before)
    .filter((old) => !take(old, (now) => now.path === old.path && same(old, now)))
    .filter((old) => !take(old, (now) => same(old, now)))
    .filter((old) => !take(old, (now) => now.guards.every((guard) => old.guards.includes(guard))))
    .map(({ path, line }) => ({ path, line }));
}

function assertionsIn(files: SourceFile[]): Assertion[] {
  const units = files.filter(({ path }) => isSource(path)).flatMap(unitsOf);
  const used = new Set(units.flatMap(({ nodes }) => namesUsedIn(nodes)));
  const helpers = new Set<string>();
  const read = ({ path, text, nodes, guards }: Unit): Assertion[] => {
    // The callers of a support file's functions may be in files that were not given.
    const isUsed = (name: string) => used.has(name) || roleOf(path) === "support";
    const reader = new AssertionReader(languageOf(path), { isUsed, helpers });
    reader.read(nodes, guards);
    return reader.sightings.map(({ nodes: seen, ...meaning }) => ({
      ...meaning,
      path,
      line: headline(text.slice(seen[0]?.start, seen.at(-1)?.end), MAX_LINE),
    }));
  };
  // A helper may be defined after its callers, so read until no more are found.
  for (;;) {
    const known = helpers.size;
    const assertions = units.flatMap(read);
    if (helpers.size === known) return assertions;
  }
}

function unitsOf({ path, text }: SourceFile): Unit[] {
  const language = languageOf(path);
  if (language === "rust" && roleOf(path) === "code") {
    const doctests = doctestsOf(text).map(({ code, marks }) => ({
      path,
      text: code,
      nodes: parse(code, language),
      guards: marks,
    }));
    return [{ path, text, nodes: testItemsOf(text).flatMap(({ nodes }) => nodes), guards: [] }, ...doctests];
  }
  const nodes = parse(text, language);
  const guards = language === "go" ? [...(text.match(/^\/\/go:build .*/gm) ?? [])] : [];
  return [{ path, text, nodes: language === "python" ? withBraces(nodes) : nodes, guards }];
}

function namesUsedIn(nodes: Node[]): string[] {
  return flatten(nodes).flatMap(({ kind, text }, index, all) => {
    const isDefined =
      /^(?:def|fn|func|function|void)$/.test(all[index - 1]?.text ?? "") || /^:?=$/.test(all[index + 1]?.text ?? "");
    return kind === "word" && !isDefined ? [text] : [];
  });
}
