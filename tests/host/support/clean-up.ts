import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const pending: Array<() => unknown> = [];

export function onCleanUp(release: () => unknown): void {
  pending.push(release);
}

/** Releases everything that the harness started, newest first. One failure does not stop the rest. */
export async function cleanUp(): Promise<void> {
  const errors: unknown[] = [];
  for (const release of pending.splice(0).reverse()) {
    try {
      await release();
    } catch (error) {
      errors.push(error);
    }
  }
  if (errors.length > 0) throw new AggregateError(errors, "Clean-up failed");
}

/** A folder that lasts until clean-up. The path is real, as the host reports it, even where /tmp is a link. */
export function temporaryFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "pawl-")));
  onCleanUp(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}
