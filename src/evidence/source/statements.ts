import type { Language } from "./language.ts";
import { type Node, outline } from "./tree.ts";

const PYTHON_COMPOUND = /^(?:if|elif|else|for|while|try|except|finally|with|def|class|async)$/;
const CONTINUES_A_LINE = /^(?:\??\.|[?:,=*/%+<>|&([{-]|&&|\|\||\?\?|[=!]==?|[<>]=|=>|as|instanceof|in)$/;
const AWAITS_BODY = /^(?:else|(?:else )?(?:if|for|while)\(\))$/;

/** The statements of a block. `else`, `catch` and each decorator or attribute are statements of their own. */
export function statementsOf(nodes: Node[], language: Language): Node[][] {
  const statements: Node[][] = [];
  let current: Node[] = [];
  for (const node of nodes) {
    // Go allows a statement before the condition: `if got := f(); got != 1 {`.
    const inHeader = language === "go" && /^(?:if|else|for|switch)$/.test(current[0]?.text ?? "");
    const isSeparator = node.text === ";" && !inHeader;
    if (isSeparator || endsBefore(current, node, language)) {
      statements.push(current);
      current = [];
    }
    if (!isSeparator) current.push(node);
  }
  return [...statements, current].filter((statement) => statement.length > 0);
}

function endsBefore(current: Node[], next: Node, language: Language): boolean {
  const [first, last] = [current[0], current.at(-1)];
  if (!first || !last || language === "python") return false;
  if (first.text === "#" && last.text === "[") return true;
  if (first.text === "@" && current.length > 1 && last.text !== "." && /^[\w@]/.test(next.text)) return true;
  if (last.text === "{" && /^[a-z#@]/i.test(next.text) && !/^(?:as|in|of|from|satisfies)$/.test(next.text)) return true;
  if (next.indent === undefined || language === "rust") return false;
  if (last.kind === "mark" && !last.children && !/^(?:\+\+|--|!)$/.test(last.text)) return false;
  return !CONTINUES_A_LINE.test(next.text) && !(current.length <= 3 && AWAITS_BODY.test(outline(current)));
}

/** Python's lines and indentation as semicolons and braces, so that one reader serves every language. */
export function withBraces(nodes: Node[]): Node[] {
  const lines: Node[][] = [];
  for (const node of nodes) {
    if (node.indent !== undefined) lines.push([]);
    lines.at(-1)?.push(node);
  }
  const top: Node[] = [];
  const open: { indent: number; body: Node[] }[] = [];
  for (const line of lines) {
    const { indent = 0, text = "", end = 0 } = line[0] ?? {};
    while (indent <= (open.at(-1)?.indent ?? -1)) open.pop();
    const block = open.at(-1)?.body ?? top;
    const mark = (symbol: string): Node => ({ kind: "mark", text: symbol, start: end, end });
    const isCompound = PYTHON_COMPOUND.test(text) || line.at(-1)?.text === ":";
    const colon = isCompound ? line.findIndex((node) => node.text === ":") : -1;
    if (colon < 0) block.push(...line, mark(";"));
    else {
      const body = [...line.slice(colon + 1), mark(";")];
      block.push(...line.slice(0, colon), { ...mark("{"), children: body }, mark(";"));
      open.push({ indent, body });
    }
  }
  return top;
}

/** The parts of an `if`, a loop or the like. `else if` and `elif` have the keyword `if`. */
export function clauseOf(statement: Node[], language: Language): { keyword: string; header: Node[]; body: Node[] } {
  const [first, ...rest] =
    statement[0]?.text === "else" && statement[1]?.text === "if" ? statement.slice(1) : statement;
  const keyword = first?.text === "elif" ? "if" : (first?.text ?? "");
  const last = rest.at(-1);
  if (language === "js" || language === "other") {
    const condition = rest.findIndex(
      (node, index) => node.text === "(" && (index === 0 || rest[0]?.text === "await") && keyword !== "else",
    );
    const body = rest.slice(condition + 1);
    return {
      keyword,
      header: rest[condition]?.children ?? [],
      body: outline(body) === "{}" ? (last?.children ?? []) : body,
    };
  }
  return { keyword, header: rest.slice(0, -1), body: last?.children ?? [] };
}
