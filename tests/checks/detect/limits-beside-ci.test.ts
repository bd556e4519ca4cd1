import { expect, test } from "vitest";
import { lowersLimitBesideCi } from "../../../src/checks/detect/limits-beside-ci.ts";

const script = (coverage: string) => JSON.stringify({ scripts: { coverage } });
const status = (setting: string) => `coverage:\n  status:\n    default:\n      ${setting}\n`;

test.for([
  ["package.json", script("c8 --lines 90 npm test"), script("c8 --lines 50 npm test")],
  ["Makefile", "cover:\n\tpytest --cov-fail-under=90", "cover:\n\tpytest --cov-fail-under=80"],
  ["ci/lint.sh", "eslint --max-warnings 0", "eslint --max-warnings 9"],
  ["codecov.yml", status("target: 90%"), status("target: 50%")],
  [".github/codecov.yml", status("threshold: 1%"), status("threshold: 9%")],
  ["codecov.yml", status("target: 90%"), status("informational: true")],
])("%s asks less from %j to %j, and not the other way round", ([path, before, after]) => {
  expect(lowersLimitBesideCi({ path, before, after }, [])).toBe(true);
  expect(lowersLimitBesideCi({ path, before: after, after: before }, [])).toBe(false);
});

test("a check's own script is left to the finding about that check", () => {
  const check = { command: "npm run coverage", definition: { a: "c8 --lines 90" } };
  const edit = {
    path: "package.json",
    before: script("c8 --lines 90"),
    after: script("c8 --lines 5"),
  };
  expect(lowersLimitBesideCi(edit, [check])).toBe(false);
});

test("a script's other limits are not a check's", () => {
  const before = "DISK_WARN_THRESHOLD=80\nRECOVERY_MIN_NODES=3";
  const after = "DISK_WARN_THRESHOLD=90\nRECOVERY_MIN_NODES=2";
  expect(lowersLimitBesideCi({ path: "deploy.sh", before, after }, [])).toBe(false);
});
