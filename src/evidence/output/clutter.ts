const CLUTTER = [
  /^\s*$/,
  /^(?:npm (?:error|ERR!|warn|notice)(?: (?:Lifecycle|code \d|path|workspace|location|command|A complete log|To see)|$)|npm (?:warn|notice)|> \S+@|\$ )/,
  /^\s*ELIFECYCLE|^error Command failed|^info Visit|^yarn run|^error: script "|^Node\.js v\d/,
  /^error: (?:test failed, to rerun|could not compile)|^For more information about|^note: (?:run with|Some details)/,
  /\bnode:(?:internal|async_hooks)|\(node:\w+:\d|node_modules\/.*:\d|site-packages\/|\/rustc\/|\((?:<anonymous>|index \d+|native.*)\)/,
  /^\s*at (?:org\.junit|org\.opentest4j|java\.base)/,
  /^\s*(?:>\s*)?\d+ ?\|(?: |$)|^\s*\|?\s*\^+\s*$|^\s*\|$/, // code frames
  /^\s*(?:---|\.\.\.|[}{]|stack: \|-|error: \|-|stack backtrace:)$|^\s+\d+: \S+::/,
  /^\s*(?:duration_ms|type|location|failureType|generatedMessage|operator):|^\s*code: 'ERR_(?:TEST_FAILURE|ASSERTION)'/,
];

const BOUNDARIES = [
  /^\s*(?:[✓✔↓﹣○▶ℹ]|ok\b|PASS\b|\((?:pass|skip|todo)\)|# |1\.\.\d|--- (?:PASS|SKIP)|=== [A-Z]|test .* \.\.\. (?:ok|ignored))/,
  /^(?:={3,}|⎯{3,}|\[…\]|failures:|test result:|test at |✖ failing tests|FAIL\b|\[INFO\]|Test Suites:|\s*Tests?\b.*\d)/,
];

/** A line that says nothing about an error: a package manager's boilerplate, a runtime's internals, a code frame. */
export function isClutter(line: string): boolean {
  return CLUTTER.some((pattern) => pattern.test(line));
}

/** A line that shows that the report of an error is over: a passing test, a rule or a summary. */
export function isBoundary(line: string): boolean {
  return BOUNDARIES.some((pattern) => pattern.test(line));
}
