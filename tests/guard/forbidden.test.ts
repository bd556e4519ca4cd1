import { expect, test } from "vitest";
import { forbiddenBy, isPathPattern } from "../../src/guard/forbidden.ts";

test.for([
  ["src/legacy/a/.b", "./src/legacy/"],
  ["web/.hidden/yarn.lock", "*.lock"],
  ["a/vendor/b.go", "vendor/"],
  ["app/[id]/page.tsx", "app/[id]"],
] as const)("%s is covered by %s", ([path, pattern]) => {
  expect(forbiddenBy(path, ["other", pattern])).toBe(pattern);
});

test.for([
  ["src/legacy2/a", "src/legacy"],
  ["web/src/legacy/a", "src/legacy"],
  ["web/package.json", "./package.json"],
  ["../yarn.lock", "*.lock"],
  ["a", ""],
] as const)("%s is not covered by '%s'", ([path, pattern]) => {
  expect(forbiddenBy(path, [pattern])).toBeUndefined();
});

test("paths are told from prose", () => {
  const paths = ["src/legacy/", "*.lock", "package.json", "Makefile", "docs/My Notes/"];
  const prose = ["dependency upgrades", "changes to src/api", "CI/CD changes", ""];
  expect([...paths, ...prose].filter(isPathPattern)).toEqual(paths);
});
