import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { digestOf } from "../digest.ts";
import { UserError } from "../errors.ts";
import type { Run } from "../run/state.ts";
import { readText, writeText } from "../store/files.ts";
import type { Project } from "../store/project.ts";
import type { Ledger } from "./ledger.ts";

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

  /** Those that `run` names stay, since it names them until the state is next written. */
  save(ledger: Ledger, run?: Run): string {
    const text = JSON.stringify(ledger);
    const fingerprint = digestOf(text);
    writeText(join(this.folder, `${fingerprint}.json`), text);
    const kept = [fingerprint, run?.baseline?.ledger, run?.improve?.rest?.baseline.ledger].map(
      (name) => `${name}.json`,
    );
    for (const name of readdirSync(this.folder))
      if (!kept.includes(name)) rmSync(join(this.folder, name), { force: true });
    return fingerprint;
  }
}
