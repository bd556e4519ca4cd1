const setupFiles = ["tests/setup/clean-up-after-each.ts"];
const files = (...globs: string[]) => globs.map((glob) => `tests/${glob}.test.ts`);

/** Whole runs in Claude Code. */
const HOST = files("host/**/*", "faults/*", "lib/clean");
/** Tests that start real test runners or compilers, or that build Pawl. */
const TOOLS = files(
  "{copy,launcher,stacks}/**/*",
  "bench/history",
  "checks/{caches,run-checks}",
  "checks/runners/*",
  "cli/at-once",
  "gate/{baseline,criteria,gate,leftovers,linters-last,mutants,old-settings,surroundings,titles}",
  "gate/proof/{loose-ends,overfit,suppressed}",
  "git/snapshots",
);

/** Quick tests that replace a module or set a global, and so cannot share a process's modules. */
const ISOLATED = files("cli/{config,guidance,history,hooks}", "lib/translate", "source/imports");

export default {
  test: {
    maxWorkers: 2,
    projects: [
      {
        test: {
          name: "unit",
          include: files("**/*"),
          exclude: [...HOST, ...TOOLS, ...ISOLATED, "**/node_modules/**"],
          setupFiles,
          testTimeout: 30_000,
          // Loading the source anew for each file would take as long as the tests do.
          isolate: false,
        },
      },
      { test: { name: "unit-isolated", include: ISOLATED, setupFiles, testTimeout: 30_000 } },
      {
        test: {
          name: "tools",
          include: TOOLS,
          globalSetup: ["tests/setup/install-runners.ts"],
          setupFiles,
          testTimeout: 120_000,
        },
      },
      {
        test: {
          name: "host",
          include: HOST,
          exclude: ["**/node_modules/**"],
          globalSetup: ["tests/setup/prepare-host.ts"],
          setupFiles,
          testTimeout: 120_000,
          hookTimeout: 30_000,
        },
      },
    ],
  },
};
