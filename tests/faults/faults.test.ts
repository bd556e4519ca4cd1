import { cpSync, mkdirSync, truncateSync, utimesSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { claim, createProject, hookCaller, type Project } from "../host/support/index.ts";

const DO = "--check 'grep -q new a.txt' make the check pass";

async function started(prepare: (project: Project) => unknown = () => {}) {
  const project = await createProject({ files: { "a.txt": "old\n" } });
  await prepare(project);
  const hooks = hookCaller(project);
  await hooks.command("do", DO);
  return { project, hooks };
}

test("20 hooks at once lose no update, and a dead owner's lock is taken over", { timeout: 90_000 }, async () => {
  const { project, hooks } = await started();
  const lock = project.path(".git/pawl/projects/state.json.lock");
  mkdirSync(lock);
  utimesSync(lock, 0, 0);
  await hooks.call("UserPromptSubmit", { prompt: "first" });
  await Promise.all(
    Array.from({ length: 20 }, (_, n) =>
      hooks.call("UserPromptSubmit", { prompt: `note ${n}`, field_of_a_newer_host: {} }),
    ),
  );
  expect(JSON.parse(project.read(".claude/pawl/state.json")).run.steering).toHaveLength(21);
});

test("a run folder that cannot be written ends the loop with the cause, and never as complete", async () => {
  const { project, hooks } = await started();
  const { id } = await project.status();
  project.write({ "a.txt": "new\n", [`.claude/pawl/runs/${id}/gate`]: "a file where the logs should go" });
  expect(await hooks.stop(claim())).toMatch(/Pawl stopped the run: E[A-Z]+/);
  expect(await project.status()).toMatchObject({ status: "stopped", cause: "pawl-error" });
});

describe("git as people have it", () => {
  const conflicted =
    (verb: string) =>
    async ({ git, write }: Project) => {
      for (const branch of ["one", "two"]) {
        await git("switch", "--create", branch, "main");
        write({ "b.txt": branch });
        await git("add", "b.txt");
        await git("commit", "--message", branch);
      }
      await expect(git(verb, "one")).rejects.toThrow();
    };

  test.for([
    ["no commit yet", ({ git }: Project) => git("update-ref", "-d", "HEAD")],
    ["a detached HEAD", ({ git }: Project) => git("switch", "--detach")],
    ["a merge under way", conflicted("merge")],
    ["a rebase under way", conflicted("rebase")],
    ["autocrlf", ({ git }: Project) => git("config", "core.autocrlf", "true")],
    ["odd file names", ({ write }: Project) => write({ "-rf": "", ":(x)*": "", 'a "b"\n\\é': "" })],
    [
      "a 1 GB untracked file",
      ({ write, path }: Project) => {
        write({ "huge.bin": "" });
        truncateSync(path("huge.bin"), 2 ** 30);
      },
    ],
  ])("with %s, a false claim is refused, a true one completes, and the index is as it was", async ([, prepare]) => {
    const { project, hooks } = await started(prepare);
    const index = await project.git("ls-files", "--stage");
    expect(await hooks.stop(claim())).toContain("refused");
    project.write({ "a.txt": "new\n" });
    expect(await hooks.stop(claim())).toMatch(/Pawl: complete.*Files changed: a\.txt\\n/);
    expect(await project.git("ls-files", "--stage")).toBe(index);
  });

  test.for([
    ["a linked worktree", ({ git }: Project) => git("worktree", "add", "inner")],
    ["a subfolder", ({ write }: Project) => write({ "inner/a.txt": "old\n" })],
  ])("a project in %s completes", async ([, prepare]) => {
    const outer = await createProject({ files: { "a.txt": "old\n" } });
    await prepare(outer);
    const hooks = hookCaller({ ...outer, dir: outer.path("inner") });
    await hooks.command("do", DO);
    outer.write({ "inner/a.txt": "new\n" });
    expect(await hooks.stop(claim())).toMatch(/Pawl: complete.*Files changed: a\.txt\\n/);
  });
});

test("what format 1 stored opens whole", async () => {
  const project = await createProject();
  cpSync(new URL("../fixtures/stored/format-1", import.meta.url), project.path(".claude/pawl"), { recursive: true });
  project.write({ ".claude/pawl/.gitignore": "*\n" });
  expect(await project.status()).toMatchObject({
    status: "needs-review",
    task: "fix the failing test",
    iteration: 2,
    tasks: [{ id: "1", status: "done" }],
    findings: [{ kind: "removed", waived: true }],
  });
  expect((await project.pawl("patterns")).stdout).toContain("adds two numbers");
  expect((await project.pawl("log")).stdout).toContain("needs-review");
  expect(await project.pawl("report")).toMatchObject({ exitCode: 0 });
});
