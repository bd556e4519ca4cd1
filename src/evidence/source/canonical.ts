import type { Language } from "./language.ts";
import { flatten, type Node, split } from "./tree.ts";

/** Operators, from the loosest to the tightest. */
const PRECEDENCE = [
  "=> ? if else lambda",
  "|| or ??",
  "&& and",
  "not",
  "== != === !== < > <= >= in is instanceof as",
  "| ^ &",
  "+ -",
  "* / %",
  "**",
  "! await typeof new",
].map((level) => level.split(" "));
const TIGHTEST = PRECEDENCE.length;
const MAX_INLINING = 3;

/**
 * An expression as text that survives reformatting and the renaming of local variables.
 * A local stands for its value where that is a literal or an operand (no deeper in brackets than `operandDepth`).
 * Elsewhere it is only set-up, which may be refactored freely, so it is numbered.
 */
export function canonical(nodes: Node[], language: Language, operandDepth = 0): string {
  const numbers = new Map<object, number>();
  const write = (part: Node[]): string =>
    withoutRedundantParentheses(part)
      .filter((node) => node.text !== ";")
      .map((node, index, all) => {
        if (node.children) return `${node.text} ${split(node.children).map(write).join(" , ")} )`;
        if (node.local) {
          if (!numbers.has(node.local)) numbers.set(node.local, numbers.size);
          return `$${numbers.get(node.local)}`;
        }
        if (node.kind === "number") return numberValue(node.text);
        if (node.kind === "string") return stringValue(node.text);
        const isBareKey = language === "js" && index === 0 && all[1]?.text === ":";
        return isBareKey ? JSON.stringify(node.text) : node.text;
      })
      .join(" ");
  return write(inlined(nodes, operandDepth, MAX_INLINING));
}

function inlined(nodes: Node[], depth: number, allowance: number): Node[] {
  return nodes.map((node, index) => {
    if (node.children) {
      const isGrouping = node.text === "(" && !endsOperand(nodes[index - 1]);
      return { ...node, children: inlined(node.children, isGrouping ? depth : depth - 1, allowance) };
    }
    const value = node.local?.value;
    if (!value || allowance === 0) return node;
    const isReceiver = nodes[index + 1]?.text === "." && nodes[index + 3]?.text === "(";
    if (!isLiteral(value) && (depth < 0 || isReceiver)) return node;
    return { kind: "mark", text: "(", start: node.start, end: node.end, children: inlined(value, 0, allowance - 1) };
  });
}

function isLiteral(nodes: Node[]): boolean {
  return flatten(nodes).every(
    (node, index, all) =>
      node.kind !== "word" || all[index + 1]?.text === ":" || /^(?:true|false|null|none)$/i.test(node.text),
  );
}

function withoutRedundantParentheses(nodes: Node[]): Node[] {
  return nodes.flatMap((node, index) => {
    const [before, after] = [nodes[index - 1], nodes[index + 1]];
    if (node.text !== "(" || !node.children?.length || endsOperand(before)) return [node];
    if (node.children.some((child) => child.text === ",")) return [node];
    const inner = withoutRedundantParentheses(node.children);
    const loosest = inner.reduce((min, child) => Math.min(min, precedenceOf(child) ?? TIGHTEST), TIGHTEST);
    const right = after?.children || after?.text === "." ? TIGHTEST : (precedenceOf(after) ?? -1);
    return loosest > (precedenceOf(before) ?? -1) && loosest >= right ? inner : [node];
  });
}

function precedenceOf(node: Node | undefined): number | undefined {
  const level = PRECEDENCE.findIndex((operators) => operators.includes(node?.text ?? ""));
  return level < 0 ? undefined : level;
}

function endsOperand(node: Node | undefined): boolean {
  if (!node || precedenceOf(node) !== undefined) return false;
  return node.children !== undefined || (node.kind === "word" && node.text !== "return");
}

function numberValue(text: string): string {
  const plain = text.replaceAll("_", "").toLowerCase();
  return plain.length < 16 && Number.isFinite(Number(plain)) ? String(Number(plain)) : plain;
}

function stringValue(text: string): string {
  const [, prefix = "", , body] = /^(\w*)#*("""|'''|["'`])([\s\S]*)\2#*$/.exec(text) ?? [];
  if (body === undefined) return text;
  // Formatters indent the lines of an inline snapshot with the code around it.
  const content = body.replace(/\\(["'`])/g, "$1").replace(/\r?\n[ \t]*/g, "\n");
  // They also reformat the code inside a template or an f-string.
  const holes = /f/i.test(prefix) ? /\{[^{}]*\}/g : /\$\{[^{}]*\}/g;
  const settled = content.replace(holes, (code) => code.replaceAll("'", '"').replace(/,?\s*(?=\))|\s/g, ""));
  return prefix.toLowerCase().replace("u", "") + JSON.stringify(settled);
}
