import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pluginRoot } from "../host/support/index.ts";

const SCRIPTS = ["bin/**", "hooks/*.sh", "probes/bin/*", "probes/shell/*"].flatMap((pattern) => [
  ...new Bun.Glob(pattern).scanSync(pluginRoot),
]);

/** What bash 3.2 or the tools of macOS lack, each with a line that uses it. */
const LACKING: [RegExp, string][] = [
  [/\b(mapfile|readarray|coproc)\b/, "mapfile -t lines"],
  [/\b(declare|local|typeset) +-\w*[Anglu]/, "local -A seen"],
  [/\$\{\w+(\[.*?\])?(\^|,|@[A-Za-z]\})/, "echo $" + "{name,,}"],
  [/\$\{\w+\[-\d/, "echo $" + "{list[-1]}"],
  [/\|&|&>>|;;?&/, "make |& tee log"],
  [/\[\[ +(! +)?-v |\bwait +-n|\bglobstar\b|\bread +[^<;]*-[Ni]\b/, "[[ -v name ]]"],
  [/\$\{?(BASHPID|EPOCH\w+|SRANDOM)|%\(.*\)T/, "echo $EPOCHSECONDS"],
  [/(^|[;|&(] *)(timeout|flock|realpath|setsid|nproc|tac|sha\d+sum|md5sum)\b/, "x=$(realpath .)"],
  [
    /\b(readlink +-[fem]|stat +-c|sed +-\w*[ir]|grep +-\w*P|date +-d|(mv|cp|ln) +-\w*T|touch +-d)|-printf\b/,
    "readlink -f x",
  ],
  [/\b(cp|mv|rm|ln|mkdir|mktemp|chmod|touch|head|tail|find) +--\w/, "rm --force x"],
];

test.for(LACKING)("no script uses %s", ([pattern, example]) => {
  expect(example).toMatch(pattern);
  expect(SCRIPTS).toContain("bin/lib/build.sh");
  const uses = SCRIPTS.flatMap((script) =>
    readFileSync(join(pluginRoot, script), "utf8")
      .split("\n")
      .filter((line) => !/^\s*#/.test(line) && pattern.test(line.trim()))
      .map((line) => `${script}: ${line}`),
  );
  expect(uses).toEqual([]);
});
