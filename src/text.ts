/** At most `max` characters, never cutting one in half. */
export function clip(text: string, max: number): string {
  return text.length <= max ? text : `${text.slice(0, max - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** Any text as one short line that is safe to print in a terminal. */
export function headline(text: string, max = 100): string {
  return clip(text.replace(/[\s\p{Cc}]+/gu, " ").trim(), max);
}

/** The parts that are there, with a blank line between them. */
export function paragraphs(...parts: (string | undefined)[]): string | undefined {
  return parts.filter(Boolean).join("\n\n") || undefined;
}

/** Whether a line of `before` is missing from `after`, indentation and order aside. */
export function losesLines(before: string, after: string): boolean {
  const linesOf = (text: string) =>
    text
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
  const kept = Map.groupBy(linesOf(after), String);
  return linesOf(before).some((line) => kept.get(line)?.pop() === undefined);
}
