import { messageOf, UserError } from "./errors.ts";

// Each way in loads only its own code.
async function main(args: string[]): Promise<number> {
  if (args[0] !== "hook") return (await import("./commands/terminal.ts")).runInTerminal(args);
  const { answerHook } = await import("./events/hook.ts");
  await Bun.write(Bun.stdout, await answerHook(args[1] ?? "", await Bun.stdin.text(), process.env));
  return 0;
}

main(process.argv.slice(2)).then(process.exit, (error: unknown) => {
  console.error(error instanceof UserError ? messageOf(error) : error);
  process.exit(1);
});
