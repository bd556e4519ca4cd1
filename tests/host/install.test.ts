import { expect, test } from "vitest";
import { claim, copyPlugin, createProject, fixSample, offlineNpm, type Project } from "./support/index.ts";

async function expectWorkingPlugin(project: Project) {
  const status = await project.run("/pawl:status");
  expect(status.model.requests).toEqual([]);
  expect(status.result).toContain("by hook");
  expect(status.result).not.toContain("cannot start");

  await project.run("/do fix the failing test", { script: [fixSample, claim()] });
  expect(await project.status()).toMatchObject({ status: "complete" });
}

test("a fresh copy works with --plugin-dir", async () => {
  await expectWorkingPlugin(await createProject({ plugin: copyPlugin(), env: offlineNpm() }));
});

test("a fresh copy works when installed from its own marketplace", async () => {
  const plugin = copyPlugin();
  const project = await createProject({ plugin, installed: true, env: offlineNpm() });
  expect(await project.claude("plugin", "marketplace", "add", plugin)).toMatchObject({ exitCode: 0 });
  expect(await project.claude("plugin", "install", "pawl@pawl")).toMatchObject({ exitCode: 0 });
  await expectWorkingPlugin(project);
});
