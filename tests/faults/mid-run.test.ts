import { expect, test } from "vitest";
import { createProject, hookCaller, writeFiles } from "../host/support/index.ts";
import { SWARM, startWorker } from "./worker.ts";

const files = { "a.txt": "old\n", "plan.md": "- [ ] 1. Renew\n" };

test("a task whose worktree is removed is done again, and the user's edits do not pass for it", async () => {
  const project = await createProject({ files });
  const hooks = hookCaller(project);
  await hooks.command("start", SWARM);
  const first = await startWorker(project, hooks, "first");
  await project.git("clean", "-ffdx");
  project.write({ "notes.txt": "mine\n" });
  expect(await first.claim().stdout.text()).toContain("has been removed");
  expect(await hooks.stop("")).toContain("Task 1: Renew");

  const second = await startWorker(project, hooks, "second");
  writeFiles(second.folder, { "a.txt": "new\n" });
  await second.claim().exited;
  expect(await hooks.stop("")).toContain("Pawl: complete");
  expect(await project.git("show", "--format=", "--name-only")).toBe("a.txt");
});
