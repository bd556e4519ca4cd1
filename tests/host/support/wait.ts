import { setTimeout as sleep } from "node:timers/promises";

/** Polls until `probe` gives something truthy, and returns it. `describe` says what was awaited, on a time-out. */
export async function waitUntil<T>(
  probe: () => T | Promise<T>,
  describe: () => string | Promise<string> = () => String(probe),
  timeoutMs = 30_000,
): Promise<NonNullable<T>> {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    const value = await probe();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`Waited ${timeoutMs} ms for ${await describe()}`);
    await sleep(50);
  }
}

/** A process that only awaits its parent has ended too. */
export async function hasEnded(pid: string | number): Promise<boolean> {
  return /^Z?\W*$/.test((await Bun.$`ps -o state= -p ${Number(pid)}`.nothrow().text()).trim());
}
