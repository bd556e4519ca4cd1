import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeFileSync } from "atomically";
import { digestOf } from "../digest.ts";
import { UserError } from "../errors.ts";
import type { Ledger } from "../gate/ledger.ts";
import { readText } from "./files.ts";
import type { Project } from "./project.ts";

/** A run's ledger can be large, so it is kept beside the state, which names it by its fingerprint. */
export class Ledgers {
  private readonly folder: string;

  constructor(project: Project, runId: string) {
    this.folder = join(project.vault ?? project.home, "ledgers", runId);
  }

  load(fingerprint: string): Ledger {
    const path = join(this.folder, `${fingerprint}.json`);
    const text = readText(path);
    if (text !== undefined && digestOf(text) === fingerprint) return JSON.parse(text);
    throw new UserError(`The run's ledger of tests, ${path}, is lost or was edited. /do starts afresh.`);
  }

  /** The `previous` one stays, since the state names it until the state is next written. */
  save(ledger: Ledger, previous?: string): string {
    const text = JSON.stringify(ledger);
    const fingerprint = digestOf(text);
    writeFileSync(join(this.folder, `${fingerprint}.json`), text);
    for (const name of readdirSync(this.folder)) {
      if (name !== `${fingerprint}.json` && name !== `${previous}.json`)
        rmSync(join(this.folder, name), { force: true });
    }
    return fingerprint;
  }
}
