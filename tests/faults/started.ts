import { createProject, hookCaller, type Project } from "../host/support/index.ts";

export const DO = "--check 'grep -q new a.txt' make the check pass";

export async function started(prepare: (project: Project) => unknown = () => {}) {
  const project = await createProject({ files: { "a.txt": "old\n" } });
  await prepare(project);
  const hooks = hookCaller(project);
  await hooks.command("do", DO);
  return { project, hooks };
}
