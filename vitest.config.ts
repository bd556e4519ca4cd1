import { defineConfig } from "vitest/config";

const setupFiles = ["tests/setup/clean-up-after-each.ts"];

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      {
        test: {
          name: "unit",
          include: ["tests/**/*.test.ts"],
          exclude: ["tests/host/**"],
          globalSetup: ["tests/setup/install-runners.ts"],
          setupFiles,
          testTimeout: 30_000,
        },
      },
      {
        test: {
          name: "host",
          include: ["tests/host/**/*.test.ts"],
          globalSetup: ["tests/setup/prepare-host.ts"],
          setupFiles,
          testTimeout: 120_000,
          hookTimeout: 30_000,
        },
      },
    ],
  },
});
