import { picomatch } from "./glob.ts";

/** The first pattern that covers a path, read as in .gitignore. Nothing outside the project is covered. */
export function forbiddenBy(relativePath: string, patterns: string[]): string | undefined {
  const path = bare(relativePath);
  if (path === "" || /^\.\.(\/|$)/.test(path)) return undefined;
  return patterns.find((pattern) => {
    const glob = bare(pattern);
    if (glob === "") return false;
    if (`${path}/`.startsWith(`${glob}/`)) return true;
    const placed = /\/./.test(pattern.trim()) ? glob : `**/${glob}`;
    return picomatch().isMatch(path, [placed, `${placed}/**`], { dot: true, nonegate: true });
  });
}

/** The part of a pattern before its first wildcard: removing that removes what the pattern covers. */
export function fixedPartOf(pattern: string): string {
  return picomatch().scan(bare(pattern)).base;
}

/** Whether a forbidden item names paths. A single word may be a folder, so it does; prose does not. */
export function isPathPattern(item: string): boolean {
  const text = item.trim();
  return /\s/.test(text) ? /^[^\s/]*\/.*(\/|\*|\.\w+)$/.test(text) : text !== "";
}

function bare(path: string): string {
  return path.trim().replace(/^(\.?\/)+|\/+$/g, "");
}
