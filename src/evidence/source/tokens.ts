import type { Language } from "./language.ts";

export interface Token {
  kind: "comment" | "string" | "number" | "word" | "mark";
  text: string;
  start: number;
  end: number;
  /** Set only on the first token of a line. */
  indent?: number;
}

const SLASH_COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//;
const QUOTED = /"(?:\\[\s\S]|[^"\\\n])*"|'(?:\\[\s\S]|[^'\\\n])*'/;
const TRIPLE_QUOTED = /"""(?:\\[\s\S]|[^\\])*?"""|'''(?:\\[\s\S]|[^\\])*?'''/;
const TEMPLATE = /`(?:\\[\s\S]|\$\{(?:[^{}`]|`[^`]*`|\{[^{}]*\})*\}|[^`\\])*`/;
const REGEX = /\/(?![/*>])(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\[\n])+\/[a-z]*/y;
const NUMBER = /0[xob][\da-f_]+\w*|(?:\d[\d_]*(?:\.\d[\d_]*)?|(?<![\w.)\]])\.\d+)(?:e[+-]?\d+)?\w*/;
const MARK = /[=!]==?|[<>:+*/%-]=|=>|->|&&|\|\||\?\?|\?\.|::|\.\.\.?|\+\+|--|\*\*|[\s\S]/;

const STRINGS: Record<Language, string> = {
  js: `${QUOTED.source}|${TEMPLATE.source}`,
  python: `[rbfu]{0,2}(?:${TRIPLE_QUOTED.source}|${QUOTED.source})`,
  go: `${QUOTED.source}|\`[^\`]*\``,
  rust: /b?r(?<hashes>#*)"[\s\S]*?"\k<hashes>|b?"(?:\\[\s\S]|[^"\\])*"|b?'(?:\\.[^'\n]{0,8}|[^'\\])'/.source,
  other: `${TRIPLE_QUOTED.source}|${QUOTED.source}`,
};
const KINDS = ["comment", "string", "number", "word", "mark"] as const;

/** Splits any text, valid or not: what is not understood becomes one mark a character. */
export function tokenize(text: string, language: Language): Token[] {
  const comment = language === "python" ? "#.*" : SLASH_COMMENT.source;
  const pattern = new RegExp(
    `(?:\\s|\\\\\\r?\\n)+|(?<comment>${comment})|(?<string>${STRINGS[language]})|(?<number>${NUMBER.source})|(?<word>[\\p{L}_$][\\p{L}\\p{N}_$]*)|(?<mark>${MARK.source})`,
    "iuy",
  );
  const tokens: Token[] = [];
  let previous: Token | undefined;
  let lineStart: number | undefined = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const { index: start, groups } = match;
    const kind = KINDS.find((name) => groups?.[name] !== undefined);
    if (!kind) {
      if (/(?<!\\\r?)\n/.test(match[0])) lineStart = start + match[0].lastIndexOf("\n") + 1;
      continue;
    }
    const regex = language === "js" && match[0] === "/" && expectsValue(previous) ? regexAt(text, start) : undefined;
    const source = regex ?? match[0];
    const token: Token = { kind: regex ? "string" : kind, text: source, start, end: start + source.length };
    pattern.lastIndex = token.end;
    tokens.push(token);
    if (kind === "comment") continue;
    if (lineStart !== undefined) token.indent = start - lineStart;
    lineStart = undefined;
    previous = token;
  }
  return tokens;
}

function expectsValue(previous: Token | undefined): boolean {
  return !previous || previous.text === "return" || (previous.kind === "mark" && !/^[)\]}<]$/.test(previous.text));
}

function regexAt(text: string, start: number): string | undefined {
  REGEX.lastIndex = start;
  return REGEX.exec(text)?.[0];
}
