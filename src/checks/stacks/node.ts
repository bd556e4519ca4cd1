import { existsSync, rmSync } from "node:fs";
import { join, posix } from "node:path";
import picomatch from "picomatch";
import { invocations } from "../../lib/shell/invocations.ts";
import { quoted } from "../../lib/text.ts";
import type { CheckKind } from "../check.ts";
import { type Folder, findUpwards, openFolder, subfolders } from "../folder.ts";
import {
  type Manifest,
  readManifest,
  workspaceGlobs,
  workspaceMembers,
} from "../formats/package-json.ts";
import { yarnArchives } from "../formats/yarn-pnp.ts";
import { generates } from "../node/generators.ts";
import {
  MANAGER_NAMES,
  MANAGERS,
  type Manager,
  managerOf,
  scriptCommand,
} from "../node/managers.ts";
import { packageScripts, scriptsOf } from "../node/scripts.ts";
import { captured, combined, list } from "../pattern.ts";
import type { Candidate, Detected, Launch, PickCommand, SearchScope, Stack } from "../stack.ts";
import { isPlaceholder, USUAL_NAMES } from "../tasks.ts";

/** Tools that search every folder below their own, and how their settings files' names start. */
const SEARCHERS: Record<string, string[]> = {
  jest: ["jest.config.", "package.json"],
  vitest: list("vitest.config., vitest.workspace., vitest.projects., vite.config."),
  ...Object.fromEntries(
    list("node --test, bun test, ava, eslint, biome, oxlint, prettier").map((tool) => [tool, []]),
  ),
};

const PART_OF_A_BUILD = combined(
  list("esm, es, mjs, module, cjs, commonjs, umd, js, ts, tsc, types, dts, lib, src, dist, main"),
  { before: "^(?:build|compile)[:_-]", after: "$" },
);

export const node: Stack = {
  manifests: ["package.json"],
  detect,
  packages: {
    isInstalled,
    programs: [...MANAGER_NAMES, "npx", "node"],
    workspace(project) {
      const isExcluded = picomatch(workspaceGlobs(project, ".").ignore.filter(Boolean));
      return { members: workspaceMembers(project, "."), excludes: (dir) => isExcluded(dir) };
    },
    searchScope,
  },
  tasks: packageScripts,
  commands: {
    tools: {
      typecheck: list(`tsc, tsgo, vue-tsc, svelte-check, astro check, flow, tsd, tstyche,
        node --check, deno check, nuxi typecheck, nuxt typecheck`),
      lint: list(`eslint, biome, oxlint, xo, standard, tslint, jshint, stylelint, next lint,
        ng lint, deno lint, prettier, oxfmt, dprint, knip, publint, markdownlint,
        markdownlint-cli2`),
      test: list(`jest, vitest, mocha, _mocha, ava, tap, tape, uvu, jasmine, borp, node --test,
        tsx --test, bun test, deno test, react-scripts test, ng test, playwright test,
        cypress run, karma`),
    },
    taskWords: {
      typecheck: ["tsc", "flow"],
      lint: ["eslint", "stylelint", "biome", "prettier"],
      test: ["jest", "vitest", "mocha"],
    },
    needSetup: ["playwright test", "cypress run", "karma"],
    otherRuntimes: list("bun test, deno test, deno check, deno lint"),
    haveModes: ["vitest"],
    binFolders: ["node_modules/.bin"],
    interpreters: ["node"],
    loaders: ["bun", "tsx"],
    launchers: list(`npx, bunx, pnpx, cross-env, dotenv, c8, nyc, bun x, npm exec, pnpm exec,
      pnpm dlx, yarn exec, yarn dlx`),
    wrappers: list("cross-env, dotenv, npx, bunx, c8, nyc, npm, pnpm, yarn"),
    multiplexers: ["concurrently"],
    monorepoRunners: ["nx", "lerna"],
    effects: {
      deploys: [
        ...list("gh-pages, surge, semantic-release, release-it, np, hardhat verify"),
        /vercel(?! build).*/,
      ],
      keepsRunning: [
        ...list("nodemon, serve, http-server, live-server, webpack-dev-server, onchange, chokidar"),
        /(?:tsc|vue-tsc|rollup|webpack|mocha|vitest|ava) (?:.* )?-w/,
        /(?:vitest|playwright) (?:.* )?--ui\b.*|vite$|(?:next|nuxt|npm) start$/,
      ],
      installs: [/(?:npm|pnpm|yarn|bun) (?:ci|i|add|update|upgrade)|yarn$/],
      writes: [
        "wrangler types",
        /(?:jest|vitest) (?:.* )?-u|prettier (?:.* )?-w|(?:dprint|deno) fmt(?!.* --(?:check|diff))/,
      ],
    },
    generates,
    options: {
      excluding: [
        ...list("--ignore-pattern, --grep, --fgrep, --test-name-pattern, --test-skip-pattern"),
        /--test(?:Name|Path|PathIgnore)Patterns?/,
      ],
      lenient: ["--passWithNoTests"],
      strict: ["--error-on-warnings", "--check-coverage", "--100"],
      widening: [/--max-warnings[= ]\d+/, "--error-on-warnings", "--deny-warnings"],
    },
  },
  output: {
    diagnostic: [/ {1,8}\d+:\d+ +(?:error|warning) /],
    afterFileName: [/\(\d+,\d+\): |:\d+(?::\d+)? (?:lint\/|assist\/|parse) ?\S/, " format ━"],
    boilerplate: [
      /npm (?:error|ERR!)(?: (?:Lifecycle|code \d|path|workspace|location|command)|$)/,
      /npm (?:error|ERR!) (?:A complete log|To see)|> \S+@|\s*ELIFECYCLE|Node\.js v\d/,
      ...["npm warn", "npm notice", "$ ", "error Command failed", "info Visit", "yarn run"],
      'error: script "',
    ],
    foreignFrame: [
      /\bnode:(?:internal|async_hooks)|\(node:\w+:\d|\((?:<anonymous>|index \d+|native.*)\)/,
      /node_modules\/.*:\d/,
    ],
    messageNoise: [
      /^[ \t]*at .*(?:\bnode:|node_modules\/|\/pawl-probe-|\(<anonymous>\)).*/gm,
      /^[ \t]*at .*(?:\(index \d+\)|\bnative\b).*/gm,
    ],
    watchBanner: [/^(?:Completed|Failed) running '/],
  },
  disableCaches(launch) {
    forgetWireitFingerprints(launch);
    const env = {
      TURBO_FORCE: "true",
      TURBO_CACHE_DIR: join(launch.spare, "turbo"),
      NX_SKIP_NX_CACHE: "true", // Also Lerna's.
      WIREIT_CACHE: "none",
      MOON_CACHE: "off",
      RUSH_BUILD_CACHE_ENABLED: "0",
    };
    return { env };
  },
  copy: {
    foundAbove: ["node_modules", ".node-version", ".nvmrc"],
    filesWithPaths: ["package.json", /tsconfig[\w.-]*\.json/],
    archives: yarnArchives,
    dependencyFolders: ["node_modules"],
    installedCode: [/\/node_modules\/[^.][^/]*\/(?!(?:.*\/)?\.bin\/)/],
    caches: ["node_modules/.cache", "node_modules/.vite"],
    buildRecords: [".tmp", ".cache", ".cache/*"].map((folder) => `${folder}/*.tsbuildinfo`),
  },
};

function detect(folder: Folder, pick: PickCommand): Detected | undefined {
  const manifest = readManifest(folder, ".");
  if (!manifest) return undefined;
  const manager = managerOf(folder);
  const checks = USUAL_NAMES.flatMap(([kind, names]): Candidate[] => {
    const own = [...names, ...(kind === "build" ? buildsOnPacking(manifest) : [])]
      .filter((name) => !isPlaceholder(manifest.scripts[name] ?? ""))
      .map((name) => scriptCommand(manager, name));
    const ofMembers = () =>
      names.flatMap((name) => pick(kind, workspaceCommand(folder, manager, name, kind)) ?? []);
    const command = own.length > 0 ? pick(kind, own) : ofMembers().join(" && ");
    if (command) return [{ id: kind, kind, command }];
    const parts = (kind === "build" ? partsOfBuild(manifest) : []).flatMap(
      (name) => pick(kind, [scriptCommand(manager, name)]) ?? [],
    );
    return parts.length > 0 ? [{ id: kind, kind, command: parts.join(" && "), guessed: true }] : [];
  });
  const labels = [`Node (${manager})`, ...(folder.has("tsconfig.json") ? ["TypeScript"] : [])];
  return { labels, checks };
}

/** A package whose entry point is built may have no other script that builds it. */
function buildsOnPacking({ main = "", scripts }: Manifest): string[] {
  if (!["dist/", "build/", "out/"].some((dir) => posix.normalize(main).startsWith(dir))) return [];
  return ["prepare", "prepack"].filter(
    (name) => !["husky", "hooks", "install"].some((word) => scripts[name]?.includes(word)),
  );
}

/** Scripts such as `build:esm`, in a package whose entry point is built. */
function partsOfBuild({ main = "", scripts }: Manifest): string[] {
  if (!/^(?:dist|build|out|lib)\//.test(posix.normalize(main))) return [];
  return Object.keys(scripts).filter((name) => PART_OF_A_BUILD.test(name));
}

/** The one command, if any, that runs a script in every member of the workspace that has it. */
function workspaceCommand(
  folder: Folder,
  manager: Manager,
  script: string,
  kind: CheckKind,
): string[] {
  const having = workspaceMembers(folder, ".").filter((dir) => script in scriptsOf(folder, dir));
  const working = having.filter((dir) => !isPlaceholder(scriptsOf(folder, dir)[script] ?? ""));
  if (working.length === 0) return [];
  const { inEveryMember } = MANAGERS[manager];
  if (inEveryMember && working.length === having.length) return [`${inEveryMember} ${script}`];
  // A placeholder would fail a recursive run, and Yarn's versions share no recursive command.
  const command = scriptCommand(manager, script);
  const steps = working.map((dir) => `(cd ${quoted(dir)} && ${command})`);
  if (steps.length === 1 || kind !== "test") return [steps.join(" && ")];
  // One member's failure must not hide the tests of the next.
  const noted = steps.map((step) => `${step} || failed=1; `);
  return [`(failed=0; ${noted.join("")}[ $failed = 0 ])`];
}

/** False only where a package declares dependencies, and they are plainly not there. */
function isInstalled(folder: Folder): boolean {
  const { dependencies, devDependencies } = readManifest(folder, ".") ?? {};
  if (findUpwards(folder, [".pnp.cjs"])) return true;
  const names = Object.keys({ ...dependencies, ...devDependencies });
  const found = names.filter((name) => findUpwards(folder, [`node_modules/${name}`])).length;
  // One that was only just added to the manifest does not take the package's checks away.
  return (
    found === names.length || (found > 0 && folder.has("node_modules")) || found * 2 > names.length
  );
}

/** The settings are mostly JavaScript, which must not be run, so they are searched as text. */
function searchScope(tool: string, folder: Folder, words: string[]): SearchScope | undefined {
  const starts = SEARCHERS[tool];
  if (!starts) return undefined;
  const settings = folder
    .list(".")
    .filter((name) => starts.some((start) => name.startsWith(start)))
    .map((name) => {
      if (name === "package.json") return JSON.stringify(readManifest(folder, ".")?.jest, null, 1);
      const text = folder.read(name) ?? "";
      return name.includes("config")
        ? text.replace(/\bcoverage["']?\s*:\s*\{[^}]*/g, "")
        : `projects: [${text.replace(/[[\]]/g, " ")}]`;
    });
  const text = [...settings, words.join(" ")].join("\n").replaceAll("<rootDir>", ".");
  const pathsAfter = (keys: string) =>
    captured(text, new RegExp(String.raw`(?:${keys})["']?\s*[:=]\s*(\[[^\]]*\]|.*)`, "g")).flatMap(
      (value) => value.match(/[\w./*@{}-]+/g) ?? [],
    );
  return {
    only: pathsAfter("\\b(?:include|roots|rootDir|dir|testMatch|testRegex|projects|workspace)"),
    except: pathsAfter("\\bexclude|(?:test|module)PathIgnorePatterns|--ignore"),
  };
}

/** Wireit skips a script whose fingerprint it still has, and no setting stops that. */
function forgetWireitFingerprints({ command, cwd }: Launch): void {
  for (const root of new Set([cwd, ...invocations(command, cwd).map((call) => call.cwd)])) {
    const isUsed = [".wireit", "node_modules/wireit"].some((path) => existsSync(join(root, path)));
    if (!isUsed || !`${root}/`.startsWith(`${cwd}/`)) continue;
    const folder = openFolder(root);
    for (const dir of [".", ...subfolders(folder)]) {
      for (const script of folder.folders(join(dir, ".wireit"))) {
        rmSync(join(root, dir, ".wireit", script, "fingerprint"), { force: true });
      }
    }
  }
}
