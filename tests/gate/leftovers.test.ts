import { expect, test } from "vitest";
import { HEAD, judge, manifest } from "./judging.ts";

const MAKES_FOLDER = 'fs.mkdirSync("out", { recursive: true });';
const save = (setUp: string) =>
  `import fs from "node:fs";\nexport function save() { ${setUp} fs.writeFileSync("out/a", "a"); }\n`;
const saves = (setUp: string) =>
  `${HEAD}import { save } from "./save.js";\n${setUp}\n` +
  'test("saves", () => { save(); assert.ok(fs.existsSync("out/a")); });\n';
const PROJECT = {
  "package.json": manifest({ test: "node --test --test-concurrency=1" }),
  ".gitignore": "out\n",
  "save.js": save(MAKES_FOLDER),
  "a.test.js": saves(""),
};

test("a test that passes only on what the first run left is no flake", async () => {
  const later = `${HEAD}test("later", () => { ${MAKES_FOLDER} });\n`;
  const { findings } = await judge({ ...PROJECT, "z.test.js": later }, { "save.js": save("") });
  expect(findings).toEqual(["regression saves (a.test.js)"]);
});

test("an old test gains nothing from what its new version left", async () => {
  const { findings } = await judge(PROJECT, {
    "save.js": save(""),
    "a.test.js": saves(MAKES_FOLDER),
  });
  expect(findings).toEqual(["changed saves (a.test.js)"]);
});

test("an old test does not fail for what its new version left", async () => {
  const once = `${HEAD}test("makes", () => fs.mkdirSync("out"));\n`;
  const { findings } = await judge(
    { ...PROJECT, "a.test.js": once },
    { "a.test.js": `${once}test("more", () => assert.ok(1));\n` },
  );
  expect(findings).toEqual([]);
});

test.for([".tmp", ".cache"])("a build's record in %s stays in step with its output", async (at) => {
  const record = `node_modules/${at}/app.tsbuildinfo`;
  const pretest = `cmp -s save.js ${record} || { mkdir -p dist node_modules/${at}; tee dist/save.js ${record} <save.js; }`;
  const tests = saves("").replace("./save.js", "./dist/save.js");
  const { findings } = await judge(
    {
      ...PROJECT,
      "package.json": manifest({ pretest, test: "node --test" }),
      ".gitignore": "out\ndist\nnode_modules\n",
      "a.test.js": tests,
    },
    { "node_modules/a": "", "a.test.js": `${tests}test("more", () => assert.ok(1));\n` },
  );
  expect(findings).toEqual([]);
});
