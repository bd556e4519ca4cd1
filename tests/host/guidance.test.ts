import { expect, test } from "vitest";
import { bash, blocked, claim, createProject, fixSample, tool } from "./support/index.ts";

const FIX = "/do fix the failing test";
const question = (header: string, multiSelect: boolean, ...labels: string[]) => ({
  header,
  multiSelect,
  question: `${header}?`,
  options: labels.map((label) => ({ label, description: label })),
});

test("guidance changed in mid-run reaches the next prompt, and a path is enforced at once", async () => {
  const project = await createProject();
  await project.run("/pawl:encourage small {{ steps }}");
  const forbidding = async () => {
    await project.pawl("forbid", "dependency", "upgrades");
    await project.pawl("forbid", "*.lock");
    return "Working.";
  };
  const { model } = await project.run(FIX, { script: [forbidding, bash("echo > a.lock"), fixSample, claim()] });
  expect(model.saw(0)).toContain("The user encourages: small {{ steps }}");
  expect(model.saw(1)).toContain("The user forbids: dependency upgrades; *.lock");
  expect(project.exists("a.lock")).toBe(false);
});

test("/pawl:start asks for mode and guidance, and starts from the answers", async () => {
  const project = await createProject();
  const questions = [
    question("Mode", false, "Production", "POC"),
    question("Forbid", true, "dependency upgrades", "public API changes"),
    question("Encourage", true, "Nothing", "performance"),
  ];
  const ui = await project.terminal({ script: [tool("AskUserQuestion", { questions }), blocked("Enough.")] });
  const answer = async (shown: string, ...keys: string[]) => {
    await ui.waitFor(shown);
    for (const key of keys) await Promise.all([ui.press(key), Bun.sleep(300)]);
  };
  await ui.type("/pawl:start");
  await answer("Mode?", "Enter");
  await answer("Forbid?", "1", "2", "Right");
  await answer("Encourage?", "1", "Right");
  await answer("Submit answers", "Enter");
  await ui.waitFor("Pawl: blocked");
  expect(ui.model.saw(0)).toMatch(/"Mode"[\s\S]*"Forbid", multiSelect/);
  expect(ui.model.saw(1)).toMatch(/forbids: dependency upgrades; public API changes\n[\s\S]*4 to 9 hours/);
  expect(ui.model.saw(1)).not.toContain("encourages");
  expect(await project.status()).toMatchObject({ mode: "improve" });
});

test("a pattern comes back only when its error does, and can be listed and cleared", async () => {
  const project = await createProject();
  await project.run(FIX, {
    script: [bash("echo // >> sum.js"), claim("Added a comment."), fixSample, claim("Used plus.")],
  });
  const again = async (body: string) => {
    project.write({ "sum.js": `export const sum = (a, b) => ${body};\n` });
    return (await project.run(FIX, { script: [blocked("Enough.")] })).model.saw(0);
  };
  expect(await again("a - b")).toMatch(
    /seen before[\s\S]*ended it \(Used plus\.\)[\s\S]*\+export const sum = \(a, b\) => a \+ b[\s\S]*did not \(Added a comment/,
  );
  expect(await again("a * b")).not.toContain("seen before");
  expect((await project.pawl("patterns")).stdout).toMatch(/dead-end .*\n.* fix +adds two numbers/);
  await project.pawl("patterns", "--clear");
  expect(await again("a - b")).not.toContain("seen before");
});
