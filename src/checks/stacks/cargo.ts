import { homedir } from "node:os";
import { isAbsolute, join, posix } from "node:path";
import { readText } from "../../lib/files.ts";
import { type Folder, foldersAbove, pathsUnder, subfolders } from "../folder.ts";
import { isTable, parseToml, stringsOf, stringsUnder, valueAt } from "../formats/settings.ts";
import { list } from "../pattern.ts";
import type { Candidate, CopyFacts, Detected, Stack, Variables } from "../stack.ts";

const MAX_SOURCES_READ = 40;

export const cargo: Stack = {
  manifests: ["Cargo.toml"],
  detect,
  packages: {
    isBuiltFromAbove,
    hasTests,
    isInstalled: () => (Bun.which("cargo") ? true : undefined),
  },
  commands: {
    tools: {
      typecheck: ["cargo check"],
      lint: ["cargo clippy", "cargo fmt"],
      test: list("cargo test, cargo nextest, cargo llvm-cov, cargo tarpaulin"),
    },
    taskWords: { lint: ["clippy"] },
    needSetup: list("cargo nextest, cargo llvm-cov, cargo tarpaulin"),
    effects: { writes: [/cargo fmt(?!.* --(?:check|diff))/] },
    options: { strict: [/-?-?D?warnings/], widening: ["--all-features", /--features[= ][\w,/-]+/] },
    switchedOnBy: (options, folder) =>
      options.includes("--all-features") ? featuresIn(folder) : [],
    ciActions: { clippy: "cargo clippy" },
    preCommitHooks: { "{cargo-,}clippy": "cargo clippy" },
  },
  output: {
    diagnostic: [/error(?:\[\w+\])?: /],
    boilerplate: [
      "error: could not compile",
      "For more information about",
      "note: Some details",
      "note: run with",
      /\s*stack backtrace:$|\s+\d+: \S+::/,
    ],
    foreignFrame: ["/rustc/"],
    messageNoise: [
      /^(?:stack backtrace:|note: run with `RUST_BACKTRACE)[\s\S]*/m,
      /(?<=^thread '.*') \(\d+\)/gm,
    ],
    watchBanner: [/^\[Finished running\b.*\]$/],
  },
  copy: {
    foundAbove: [".cargo/config.toml", "rust-toolchain", "rust-toolchain.toml"],
    filesWithPaths: ["Cargo.toml"],
    variables: ownBuildFolder,
  },
};

function manifestValue(folder: Folder, key: string, dir = "."): unknown {
  return valueAt(parseToml(folder.read(posix.join(dir, "Cargo.toml"))), key);
}

function detect(folder: Folder): Detected | undefined {
  if (folder.read("Cargo.toml") === undefined) return undefined;
  const scope = manifestValue(folder, "workspace") ? " --workspace" : "";
  const checks: Candidate[] = [
    { id: "cargo-check", kind: "typecheck", command: `cargo check${scope}` },
    // Otherwise the first failing test binary hides the rest.
    { id: "cargo-test", kind: "test", command: `cargo test${scope} --no-fail-fast` },
    { id: "cargo-build", kind: "build", command: `cargo build${scope}` },
  ];
  // Clippy is an optional component, so it runs only where the project configures it.
  if (
    ["clippy.toml", ".clippy.toml"].some(folder.has) ||
    ["lints.clippy", "workspace.lints.clippy"].some((key) => manifestValue(folder, key))
  ) {
    const command = `cargo clippy${scope}`;
    checks.push({ id: "cargo-clippy", kind: "lint", command, guessed: true });
  }
  return { labels: ["Rust"], checks };
}

function isBuiltFromAbove(folder: Folder, name: string): boolean {
  const includesIt = (up: string) => {
    const workspace = manifestValue(folder, "workspace", up);
    const excluded = stringsOf(valueAt(workspace, "exclude"));
    return workspace !== undefined && !excluded.some((path) => path.endsWith(name));
  };
  return !manifestValue(folder, "workspace") && folder.upwards.slice(1).some(includesIt);
}

function hasTests(folder: Folder): boolean {
  if (folder.has("tests") || manifestValue(folder, "workspace.members")) return true;
  const sources = pathsUnder(folder, "src", 3).filter((path) => path.endsWith(".rs"));
  const holdsTests = (path: string) =>
    ["#[cfg(test", "#[test]"].some((mark) => folder.read(path)?.includes(mark));
  return sources.length > MAX_SOURCES_READ || sources.some(holdsTests);
}

/** With a build folder in common, the project and its copy would each run the other's binaries. */
function ownBuildFolder({ original, folder, inherited }: CopyFacts): Variables {
  const settings = [original, ...foldersAbove(original)]
    .map((each) => join(each, ".cargo"))
    .concat(inherited.CARGO_HOME ?? join(homedir(), ".cargo"))
    .flatMap((each) => ["config.toml", "config"].map((name) => readText(join(each, name))));
  const isShared =
    list("CARGO_TARGET_DIR, CARGO_BUILD_TARGET_DIR, CARGO_BUILD_BUILD_DIR").some((name) =>
      isAbsolute(inherited[name] ?? ""),
    ) || stringsUnder(settings.map(parseToml), ["target-dir", "build-dir"]).length > 0;
  const own = join(folder, ".pawl-cargo");
  return isShared ? { CARGO_TARGET_DIR: own, CARGO_BUILD_BUILD_DIR: own } : {};
}

/** The features of the crates in and below a folder. */
function featuresIn(folder: Folder): string[] {
  return [".", ...subfolders(folder)].flatMap((dir) => {
    const features = manifestValue(folder, "features", dir);
    return isTable(features) ? Object.keys(features) : [];
  });
}
