export interface Line {
  text: string;
  number: number;
  offset: number;
  indent: number;
  /** False in front matter, code fences and HTML comments. */
  prose: boolean;
}

const FRONT_MATTER = /^\uFEFF?---[ \t]*\r?\n[\w-]+:[\s\S]*?^(?:---|\.\.\.)[ \t]*$/my;
const FENCE = /^\s*(?:(?:[-*+]|\d+[.)])\s+)?(`{3,}(?!.*`)|~{3,})/;

/** Markdown as lines that know their place. A Markdown parser's tokens do not, and ticking needs exact offsets. */
export function linesOf(text: string): Line[] {
  const frontMatterEnd = new RegExp(FRONT_MATTER).exec(text)?.[0].length ?? 0;
  const lines: Line[] = [];
  let closer: RegExp | undefined;
  for (const match of text.matchAll(/(?!\uFEFF)([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    const content = match[1] ?? "";
    let prose = false;
    if (closer) {
      if (closer.test(content)) closer = undefined;
    } else if (match.index >= frontMatterEnd) {
      closer = closerFor(content);
      prose = !closer;
    }
    const indent = content.slice(0, content.length - content.trimStart().length).replaceAll("\t", "    ").length;
    lines.push({ text: content, number: lines.length + 1, offset: match.index, indent, prose });
  }
  return lines;
}

function closerFor(text: string): RegExp | undefined {
  const fence = FENCE.exec(text)?.[1];
  if (fence) return new RegExp(`^\\s*${fence[0]}{${fence.length},}\\s*$`);
  return /^\s*<!--(?!.*-->)/.test(text) ? /-->/ : undefined;
}

export function isBlank(line: Line): boolean {
  return line.text.trim() === "";
}

export function isBullet(line: Line): boolean {
  return /^\s*(?:[-*+]|\d+[.)])\s/.test(line.text);
}

/** The line without its bullet and bold markers. */
export function wordsOf(line: Line): string {
  return line.text
    .replace(/^\s*(?:(?:[-*+]|\d+[.)])\s+)?/, "")
    .replace(/^([*_]{1,2})([^*_`]+)\1/, "$2")
    .trim();
}
