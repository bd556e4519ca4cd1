const FENCED_CODE = /(```|~~~)[\s\S]*?(?:\1|$)/g;
const QUOTED = /`[^`\n]*`|"[^"\n]*"|“[^”\n]*”|„[^”“\n]*[”“]|«[^»\n]*»|(?<![\p{L}\d])['‘][^'’\n]*['’](?![\p{L}\d])/gu;
const PASTED_LINE =
  /^(?:\s*>|(?: {4}|\t)(?!\s*(?:[-*]|\d+[.)]) )|\s*at .*:\d|\s*(?:[\w.]*(?:Error|Exception)\b.*:|error(?:\[\w+\])?:|npm (?:ERR!|error)|(?:FAIL|FAILED|ERROR|WARN|INFO)\b|\[(?:[A-Z]+\]|\d)|\d{4}-\d\d-\d\d|[✖✕×●$] |\S+:\d+:)).*/gm;

/** The user's own words, in lower case and without diacritics: no code, quotations or pasted logs. */
export function proseOf(task: string): string {
  return folded(task.replace(FENCED_CODE, "\n").replace(PASTED_LINE, "").replace(QUOTED, "_"));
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
