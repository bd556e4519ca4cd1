import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { readText } from "../../lib/files.ts";
import { pathsUnder } from "../folder.ts";
import type { Stack, Variables } from "../stack.ts";

export const go: Stack = {
  manifests: ["go.mod"],
  detect(folder) {
    if (!folder.has("go.mod")) return undefined;
    return {
      labels: ["Go"],
      checks: [
        { id: "go-vet", kind: "lint", command: "go vet ./...", guessed: true },
        { id: "go-test", kind: "test", command: "go test ./..." },
        { id: "go-build", kind: "build", command: "go build ./..." },
      ],
    };
  },
  packages: {
    hasTests: (folder) => pathsUnder(folder, ".", 4).some((path) => path.endsWith("_test.go")),
    isInstalled: () => (Bun.which("go") ? true : undefined),
  },
  commands: {
    tools: {
      lint: ["go vet", "gofmt", "golangci-lint", "staticcheck"],
      test: ["go test", "gotestsum"],
    },
    taskWords: { lint: ["vet"] },
    effects: { installs: ["go get"], writes: [/gofmt (?:.* )?-w|go fmt(?!.* --(?:check|diff))/] },
    options: {
      excluding: ["-run", "--run", "-skip", "--skip"],
      lenient: ["-short", "--issues-exit-code=0"],
      widening: [/--?tags[= ][\w,]+/],
    },
    ciActions: { "golangci-lint": "golangci-lint", staticcheck: "staticcheck" },
    preCommitHooks: { "go-vet{,-*}": "go vet" },
  },
  output: { messageNoise: [/^goroutine \d+ \[[\s\S]*/m] },
  // Go's test cache does not know what a test's child processes read.
  disableCaches({ env }) {
    const flags = env.GOFLAGS || savedFlags(env);
    return { env: { GOFLAGS: flags.includes("-count=") ? flags : `${flags} -count=1`.trim() } };
  },
  copy: { foundAbove: ["go.work"], filesWithPaths: ["go.mod", "go.work"] },
};

/** What `go env -w GOFLAGS=…` has saved, which setting the variable would hide. */
function savedFlags({ GOENV, XDG_CONFIG_HOME, HOME = homedir() }: Variables): string {
  const settings =
    process.platform === "darwin"
      ? join(HOME, "Library/Application Support")
      : XDG_CONFIG_HOME || join(HOME, ".config");
  const file = GOENV || join(settings, "go/env");
  const lines = (existsSync(file) && readText(file)?.split("\n")) || [];
  return lines.find((line) => line.startsWith("GOFLAGS="))?.slice("GOFLAGS=".length) ?? "";
}
