const MAX_NAMES = 200;

const NAME_PATTERNS = [
  /^ *not ok \d+ (?:- )?(?!.* # (?:TODO|SKIP))(.+)$(?!(?:\n +.*){1,6}'subtestsFailed')/gm, // TAP, without suites
  /^ *✖ (.+) \([\d.]+ms\)$/gm, // node:test
  /^ FAIL +(.+ > .+|\S+(?= \[ ))/gm, // vitest
  /^ {2}● (?!Console$|Test suite failed to run$)(.+)/gm, // jest, mocha
  /^FAIL +(\S+).*(?=\n {2}● Test suite failed to run)/gm, // jest
  /^(?:\(fail\)|✗) (.+?)(?: \[[\d.]+m?s\])?$/gm, // bun
  /^(?:FAILED|ERROR) (\S+\.py(?:::[^\s[]+(?:\[.*?\])?)?)(?: - |$)/gm, // pytest
  /^ *--- FAIL: (\S+)/gm, // go
  /^test (.+) \.\.\. FAILED$|^---- (.+) stdout ----$/gm, // cargo
  /^\[ERROR\] (?!Tests run)(\S+) +(?:-- )?Time elapsed.*<<< (?:FAILURE|ERROR)/gm, // surefire
  /^(\S+ > .+) FAILED$/gm, // gradle
];

/** The failed tests that a log names. A suite that failed only because its tests did is left out. */
export function failedTestsIn(text: string): string[] {
  const names = NAME_PATTERNS.flatMap((pattern) => [...text.matchAll(pattern)]).map(
    (match) => match[1] ?? match[2] ?? "",
  );
  const nodeSuites = [...text.matchAll(/^ *✖ (.+) \([\d.]+ms\)\n(?! +\S*(?:Error|'))/gm)].map(([, name]) => name);
  const announced = new Set([...text.matchAll(/^ *▶ (.+)/gm)].map(([, name]) => name));
  const goParents = [...text.matchAll(/^ +--- FAIL: (\S+)\/[^\s/]+ /gm)].map(([, name]) => name);
  const suites = new Set([...nodeSuites.filter((name) => announced.has(name)), ...goParents]);
  return [...new Set(names)].filter((name) => !suites.has(name)).slice(0, MAX_NAMES);
}
