import type { Language } from "./language.ts";
import { flatten, isMember, type Node, outline, split } from "./tree.ts";

export type Scope = Map<string, NonNullable<Node["local"]>>;

const NOT_A_VARIABLE = /^(?:const|let|var|mut|ref|async|final|export|Some|Ok|Err|None)$/;

export function declare(scope: Scope, pattern: Node[], value?: Node[]): void {
  for (const { kind, text } of flatten(pattern)) {
    if (kind === "word" && !NOT_A_VARIABLE.test(text)) scope.set(text, { value });
  }
}

/** Declares names, but not their types or defaults. */
export function declareParameters(scope: Scope, parameters: Node[] = []): void {
  for (const parameter of split(parameters)) {
    const name = parameter.find((node) => node.children || (node.kind === "word" && node.text !== "mut"));
    if (name) declare(scope, [name]);
  }
}

/** Records what a statement declares or assigns. */
export function declareAssigned(scope: Scope, statement: Node[], language: Language): void {
  const equals = statement.findIndex(({ text }) => text === "=" || text === ":=");
  if (equals < 0) {
    if (/^(?:let|var)$/.test(statement[0]?.text ?? "")) declareParameters(scope, statement.slice(1));
    return;
  }
  const [left = []] = split(statement.slice(0, equals), ":");
  const right = statement.slice(equals + 1);
  const isImport = /^(?:await )?(?:require|import)\(/.test(outline(right));
  if (isImport || /\.|(?<!\b(?:const|let|var))\[\]$/.test(outline(left))) return;
  const targets = language === "other" ? [left.slice(-1)] : split(left);
  const value = resolve(right, scope, language);
  const values = split(value);
  for (const [index, target] of targets.entries()) {
    const names = language === "go" && target[0]?.text === "var" ? target.slice(1, 2) : target;
    declare(scope, names, values.length === targets.length ? values[index] : value);
  }
}

/** The same nodes, with each use of a local variable tied to its declaration. */
export function resolve(nodes: Node[], outer: Scope, language: Language): Node[] {
  const parameters = inlineParameters(nodes, language);
  const scope = parameters.length > 0 ? new Map(outer) : outer;
  declareParameters(scope, parameters);
  return nodes.map((node, index) => {
    if (node.children) return { ...node, children: resolve(withKeys(node, language), scope, language) };
    const startsElement = index === 0 || nodes[index - 1]?.text === ",";
    const isKey = startsElement && nodes[index + 1]?.text === (language === "python" ? "=" : ":");
    return node.kind !== "word" || isKey || isMember(nodes, index) ? node : { ...node, local: scope.get(node.text) };
  });
}

/** The parameters of a function literal or comprehension among these nodes. */
export function inlineParameters(nodes: Node[], language: Language): Node[] {
  const between = (from: number, closer: string) => {
    const to = nodes.findIndex((node, index) => index > from && node.text === closer);
    return to < 0 ? [] : nodes.slice(from + 1, to);
  };
  return nodes.flatMap((node, index) => {
    const previous = nodes[index - 1];
    const comma: Node = { ...node, kind: "mark", text: "," };
    if (previous && (node.text === "=>" || (node.text === "->" && language === "other"))) {
      return [...(previous.children ?? [previous]), comma];
    }
    if (/^func(?:tion)?$/.test(node.text)) return [...(nodes[index + 1]?.children ?? []), comma];
    if (node.text === "lambda") return [...between(index, ":"), comma];
    if (node.text === "for" && language === "python") return [...between(index, "in"), comma];
    const opensClosure = language === "rust" && node.text === "|" && /^(?:|,|=|move)$/.test(previous?.text ?? "");
    return opensClosure ? [...between(index, "|"), comma] : [];
  });
}

/** Spells out `{ total }`, whose key must outlive a renaming of the variable. */
function withKeys({ text, children = [] }: Node, language: Language): Node[] {
  if (text !== "{" || language !== "js") return children;
  return children.flatMap((node, index): Node[] => {
    const isAlone = [children[index - 1], children[index + 1]].every((side) => !side || side.text === ",");
    return node.kind === "word" && isAlone ? [node, { ...node, kind: "mark", text: ":" }, node] : [node];
  });
}
