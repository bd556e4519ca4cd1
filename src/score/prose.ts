const FENCED_CODE = /(```|~~~)[\s\S]*?(?:\1|$)/g;
// No repeat rescans a line or crosses into the next, so a huge paste takes linear time.
const QUOTED =
  /`[^`\n]*`|"[^"\n]*"|“[^“”\n]*”|„[^„”“"\n]*[”“"]|«[^«»\n]*»|(?<![\p{L}\d])['‘][^'‘’\n]*['’](?![\p{L}\d])/gu;
const PASTED_LINE =
  /^(?:[ \t]*>|(?: {4}|\t)(?![ \t]*(?:[-*]|\d+[.)]) )|[ \t]{0,3}(?:at .*:\d|[\w.]{0,80}(?:Error|Exception)\b.{0,200}:|error(?:\[\w+\])?:|npm (?:ERR!|error)|(?:FAIL|FAILED|ERROR|WARN|INFO|DEBUG)\b|\[(?:[A-Z]+\]|\d)|\d{4}-\d\d-\d\d|[✖✕×●$] |\S{1,300}:\d+:)).*/gm;

/** The user's own words, as written: no code, quotations or pasted logs. A quotation leaves a `_`. */
export function ownWords(task: string): string {
  return task.replace(FENCED_CODE, "\n").replace(PASTED_LINE, "").replace(QUOTED, "_");
}

/** The user's own words, in lower case and without diacritics. */
export function proseOf(task: string): string {
  return folded(ownWords(task));
}

/** The two ends of a long text, where people put their request. It bounds the cost of every pattern. */
export function endsOf(text: string, length = 3000): string {
  return text.length <= 2 * length ? text : `${text.slice(0, length)}\n${text.slice(-length)}`;
}

/** In lower case and without diacritics, so "й" becomes "и" and "ё" becomes "е". */
export function folded(text: string): string {
  return text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replaceAll("’", "'");
}

/** Matches any of the alternatives as whole words, in any script. `…` stands for any ending. */
export function words(...alternatives: string[]): RegExp {
  const source = alternatives.join("|").replaceAll("…", "\\p{L}*");
  return new RegExp(`(?<![\\p{L}\\d_])(?:${source})(?![\\p{L}\\d_])`, "u");
}
