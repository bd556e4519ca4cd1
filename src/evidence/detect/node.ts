import { type Candidate, type Detector, USUAL_NAMES } from "./ecosystem.ts";
import type { Folder } from "./folder.ts";
import { isIdle } from "./idle.ts";
import { type Manifest, readManifest, workspaceMembers } from "./manifest.ts";

const MANAGERS = {
  pnpm: { files: ["pnpm-lock.yaml", "pnpm-workspace.yaml"], inEveryMember: "pnpm -r --if-present run" },
  yarn: { files: ["yarn.lock"], inEveryMember: undefined },
  bun: { files: ["bun.lock", "bun.lockb"], inEveryMember: "bun run --filter '*'" },
  npm: { files: ["package-lock.json"], inEveryMember: "npm run --workspaces --if-present" },
};
type Manager = keyof typeof MANAGERS;

export const detectNode: Detector = (folder) => {
  const manifest = readManifest(folder, ".");
  if (!manifest) return undefined;
  const manager = managerOf(folder, manifest);
  const members = workspaceMembers(folder, ".").map((dir) => ({ dir, scripts: readManifest(folder, dir)?.scripts }));
  const checks = USUAL_NAMES.flatMap(([kind, names]): Candidate[] => {
    const own = names.find((name) => !isIdle(manifest.scripts[name] ?? ""));
    const command = own
      ? scriptCommand(manager, own)
      : names.flatMap((name) => workspaceCommand(manager, members, name) ?? []).join(" && ");
    return command ? [{ id: kind, kind, command }] : [];
  });
  return { stack: [`Node (${manager})`, ...(folder.has("tsconfig.json") ? ["TypeScript"] : [])], checks };
};

function managerOf(folder: Folder, manifest: Manifest): Manager {
  const managers = Object.keys(MANAGERS) as Manager[];
  return (
    managers.find((name) => manifest.packageManager?.split("@")[0] === name) ??
    managers.find((name) => MANAGERS[name].files.some(folder.has)) ??
    "npm"
  );
}

function scriptCommand(manager: Manager, script: string): string {
  // `bun test` is Bun's own runner, not the script.
  return script === "test" && manager !== "bun" ? `${manager} test` : `${manager} run ${script}`;
}

function workspaceCommand(
  manager: Manager,
  members: { dir: string; scripts: Manifest["scripts"] | undefined }[],
  script: string,
): string | undefined {
  const having = members.filter(({ scripts }) => scripts?.[script] !== undefined);
  const working = having.filter(({ scripts }) => !isIdle(scripts?.[script] ?? ""));
  if (working.length === 0) return undefined;
  const { inEveryMember } = MANAGERS[manager];
  if (inEveryMember && working.length === having.length) return `${inEveryMember} ${script}`;
  // A member's placeholder script would fail a recursive run, and Yarn's versions share no recursive command.
  return working.map(({ dir }) => `(cd ${quoted(dir)} && ${scriptCommand(manager, script)})`).join(" && ");
}

function quoted(path: string): string {
  return /^[\w@./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}
