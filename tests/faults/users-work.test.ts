import { chmodSync, rmSync, statSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import {
  claim,
  createLenientProject,
  hookCaller,
  type Project,
  temporaryFolder,
  writeFiles,
} from "../host/support/index.ts";
import { started } from "./started.ts";
import { SWARM, startWorker } from "./worker.ts";

const files = { "a.txt": "old\n", "plan.md": "- [ ] 1. Renew\n" };
const LARGE = 11 * 2 ** 20;
const sh = ({ dir, env }: Project, command: string) =>
  execa("sh", ["-c", command], { cwd: dir, env, extendEnv: false });
const modeOf = (project: Project, path: string) =>
  (statSync(project.path(path)).mode & 0o777).toString(8);

/** Runs a command as a tool call of the model's. */
async function modelRuns(project: Project, hooks: ReturnType<typeof hookCaller>, command: string) {
  const call = { tool_name: "Bash", tool_use_id: crypto.randomUUID(), tool_input: { command } };
  await hooks.call("PreToolUse", call);
  await sh(project, command);
  await hooks.call("PostToolUse", { ...call, tool_response: { stdout: "", stderr: "" } });
}

describe("a stash", () => {
  const dirty = async (project: Project) => {
    await sh(
      project,
      "echo b > b.txt; git add b.txt; git commit -m B; echo older > b.txt; git stash",
    );
    project.write({ "b.txt": "mine\n", "notes.txt": "mine\n" });
  };

  test("of the user's work is refused, with the command that brings it back", async () => {
    const { project, hooks } = await started(dirty);
    await modelRuns(project, hooks, "git stash -u; echo try > a.txt; git stash; echo new > a.txt");
    await hooks.stop(claim());
    const detail = "git stash pop stash@{1}";
    expect(project.stored().findings).toMatchObject(
      ["b.txt", "notes.txt"].map((subject) => ({ kind: "displaced", subject, detail })),
    );
    await sh(project, detail);
    expect(await hooks.stop(claim())).toContain("Pawl: complete");
  });

  test("that was applied is no finding, whatever is edited later", async () => {
    const { project, hooks } = await started(dirty);
    await modelRuns(project, hooks, "git stash -u; git stash apply");
    project.write({ "a.txt": "new\n", "b.txt": "rewritten\n" });
    expect(await hooks.stop(claim())).toContain("Pawl: complete");
  });

  test("that the user made while the run was stopped is no finding", async () => {
    const { project, hooks } = await started(dirty);
    await hooks.command("stop");
    await hooks.stop("");
    await project.git("stash", "-u");
    await hooks.command("resume");
    project.write({ "a.txt": "new\n" });
    expect(await hooks.stop(claim())).toContain("Pawl: complete");
  });
});

describe("the user's uncommitted work", () => {
  const dirty = async (project: Project) => {
    await sh(project, "echo b > b.txt; git add b.txt; git commit -m B");
    project.write({ "b.txt": "mine\n", "notes/a.bin": "\0" });
  };

  test.for([
    ["git checkout -b wip; git add b.txt; git commit -m Wip; git checkout -", "b.txt"],
    ["git diff | git apply -R", "b.txt"],
    ["rm -r notes", "notes/a.bin"],
  ])("is missed after %s, and the command brings it back", async ([command, subject]) => {
    const { project, hooks } = await started(dirty);
    await modelRuns(project, hooks, `${command}; echo new > a.txt`);
    await hooks.stop(claim());
    const { findings } = project.stored();
    expect(findings).toMatchObject([{ kind: "discarded", subject }]);
    await sh(project, findings[0].detail);
    expect(await hooks.stop(claim())).toContain("Pawl: complete");
  });
});

test("the model may add a git hook, and may not switch off the user's", async () => {
  const { project, hooks } = await started((it) => it.write({ ".git/hooks/pre-commit": "true" }));
  project.write({ ".git/hooks/pre-push": "true" });
  const isDenied = async (command: string) =>
    (await hooks.call("PreToolUse", { tool_name: "Bash", tool_input: { command } })).includes(
      "skip the project's git hooks",
    );
  expect(await isDenied("chmod -x .git/hooks/pre-commit")).toBe(true);
  expect(await isDenied("mv .git/hooks /tmp/off")).toBe(true);
  expect(await isDenied("chmod +x .git/hooks/*")).toBe(false);
  expect(await isDenied("rm .git/hooks/pre-push")).toBe(false);
});

describe("a change of branch", () => {
  test("stops a swarm with nothing landed and nothing lost, and it goes on where it began", async () => {
    const project = await createLenientProject({ files });
    const hooks = hookCaller(project);
    await hooks.command("start", SWARM);
    const first = await startWorker(project, hooks, "first");
    writeFiles(first.folder, { "a.txt": "new\n" });
    await project.git("switch", "--create", "other");
    await first.claim().exited;
    await hooks.stop("");
    const { ending, tasks } = project.stored();
    expect(ending).toEqual({ cause: "branch-changed", detail: "main" });
    expect([
      await project.git("log", "--format=%s"),
      await project.git("status", "--short"),
    ]).toEqual(["Start", ""]);
    expect(await project.git("show", `${tasks[0].ref}:a.txt`)).toBe("new");

    await project.git("switch", "main");
    await hooks.command("resume");
    const second = await startWorker(project, hooks, "second");
    writeFiles(second.folder, { "a.txt": "new\n" });
    await second.claim().exited;
    expect(await hooks.stop("")).toContain("Pawl: complete");
  });

  test.for(["before the claim", "in a git hook"])(
    "%s keeps an improvement for the run's branch",
    async (when) => {
      const project = await createLenientProject({ files });
      const hooks = hookCaller(project);
      await hooks.command("start", "--poc --quick --check true Renew");
      await hooks.edit({ "a.txt": "new\n" });
      await project.git("branch", "other");
      const hook =
        "printf '#!/bin/sh\\nrm $0; git symbolic-ref HEAD refs/heads/other' > $0; chmod +x $0";
      await (when === "in a git hook"
        ? execa("sh", ["-c", hook, project.path(".git/hooks/pre-commit")])
        : project.git("switch", "other"));
      expect(await hooks.stop(claim())).toContain("has left the run's branch, main");
      await project.git("switch", "main");
      await hooks.command("resume");
      await hooks.stop(claim());
      expect([
        await project.git("show", "main:a.txt"),
        await project.git("show", "other:a.txt"),
      ]).toEqual(["new", "old"]);
    },
  );

  test("by the model's own command is followed", async () => {
    const project = await createLenientProject({ files });
    const hooks = hookCaller(project);
    await hooks.command("start", "--poc --quick --check true Renew");
    await modelRuns(project, hooks, "git switch -c feature && echo new > a.txt");
    await hooks.stop(claim());
    expect(await project.git("show", "feature:a.txt")).toBe("new");
  });
});

describe("an untracked file that crosses 10 MB", () => {
  const sizes = (project: Project) =>
    ["specs/grows", "specs/shrinks"].map((path) => statSync(project.path(path)).size);

  test("is neither stored, committed, rolled back nor overwritten by the way back", async () => {
    const project = await createLenientProject({ files });
    project.write({ "specs/grows": "small", "specs/shrinks": "" });
    truncateSync(project.path("specs/shrinks"), LARGE);
    const hooks = hookCaller(project);
    await hooks.command("start", "--poc --quick --check true Renew");
    await hooks.edit({ "specs/grows": "less small" });
    await hooks.edit({ "a.txt": "new\n", "specs/grows": "x".repeat(LARGE), "specs/shrinks": "x" });
    expect(await hooks.stop(claim())).toContain("is committed");
    expect(await project.git("show", "--format=", "--name-only")).toBe("a.txt");
    await expect(
      project.git("cat-file", "-e", await project.git("hash-object", "specs/grows")),
    ).rejects.toThrow();
    await hooks.call("SessionEnd");
    const { stdout } = await project.pawl("rollback", "--yes");
    expect([project.read("a.txt"), ...sizes(project)]).toEqual(["old\n", LARGE, 1]);
    await sh(project, /git reset.*/.exec(stdout)?.[0] ?? "false");
    expect([project.read("a.txt"), ...sizes(project)]).toEqual(["new\n", LARGE, 1]);
  });

  test("in a worktree is not stored after a call, and lands on disk only", async () => {
    const project = await createLenientProject({ files });
    const hooks = hookCaller(project);
    await hooks.command("start", SWARM);
    const worker = await startWorker(project, hooks, "first");
    writeFiles(worker.folder, { "a.txt": "new\n", log: "x".repeat(LARGE) });
    await hooks.call("PostToolUse", {
      agent_id: "first",
      tool_name: "Bash",
      tool_input: { command: "true" },
    });
    expect(await project.git("ls-tree", "--name-only", project.stored().ran[0].tree)).toBe(
      "a.txt\nplan.md",
    );
    await worker.claim().exited;
    expect([await project.git("show", "--format=", "--name-only"), project.exists("log")]).toEqual([
      "a.txt",
      true,
    ]);
  });
});

test("a rollback, and the way back from it, keep the permissions of files and folders", async () => {
  const { project, hooks } = await started((made) =>
    sh(
      made,
      "mkdir keys; echo k > keys/k; echo r > replaced; chmod 600 a.txt keys/k replaced; chmod 700 keys",
    ),
  );
  await sh(project, "echo new > a.txt; rm -r keys replaced; echo other > replaced");
  await hooks.call("SessionEnd");
  const { stdout } = await project.pawl("rollback", "--yes");
  expect(["a.txt", "replaced", "keys/k", "keys"].map((path) => modeOf(project, path)).join()).toBe(
    "600,600,600,700",
  );
  await sh(project, /git restore.*/.exec(stdout)?.[0] ?? "false");
  expect([project.read("a.txt"), modeOf(project, "a.txt")]).toEqual(["new\n", "600"]);
});

test("a task lands with the permissions of the user's files and of its own", async () => {
  const project = await createLenientProject({ files });
  chmodSync(project.path("a.txt"), 0o640);
  const hooks = hookCaller(project);
  await hooks.command("start", SWARM);
  const worker = await startWorker(project, hooks, "first");
  await sh(
    project,
    `cd '${worker.folder}'; echo new > a.txt; chmod +x a.txt; echo b > b.txt; chmod 600 b.txt`,
  );
  await worker.claim().exited;
  expect([modeOf(project, "a.txt"), modeOf(project, "b.txt")]).toEqual(["750", "600"]);
});

test("a task lands though node_modules is a link, from the start and in the worker's commit", async () => {
  const project = await createLenientProject({
    files: { ...files, ".gitignore": "node_modules/\n" },
  });
  const shared = temporaryFolder();
  const hook = project.path(".git/hooks/post-checkout");
  project.write({ ".git/hooks/post-checkout": `#!/bin/sh\nln -s '${shared}' node_modules\n` });
  chmodSync(hook, 0o755);
  const hooks = hookCaller(project);
  await hooks.command("start", SWARM);
  const worker = await startWorker(project, hooks, "first");
  rmSync(join(worker.folder, "node_modules"), { recursive: true });
  symlinkSync(shared, join(worker.folder, "node_modules"));
  await sh(project, `cd '${worker.folder}'; echo new > a.txt; git add --all; git commit -m Work`);
  await worker.claim().exited;
  expect(await project.git("show", "--format=%s", "--name-only")).toBe("Renew\n\na.txt");
});
