import type { Engine } from "../engine/engine.ts";
import { metered } from "../engine/owner.ts";
import { scanLines, transcriptSize } from "../host/transcript-lines.ts";
import { render } from "../report/render.ts";
import { renderRun } from "../report/view.ts";
import { tick } from "../run/lifecycle.ts";
import { isLive, type Run } from "../run/state.ts";
import { clip } from "../text.ts";

const REFRESH_MS = 400;
const TOLD = [
  "start",
  "resume",
  "baseline",
  "gate",
  "task-gate",
  "handed-out",
  "landed",
  "set-aside",
  "handover",
  "rate-limit",
  "end",
  "interrupt",
];
const COLOURS: Record<string, number> = { "✓": 32, "✗": 31, "▸": 36 };

export type ViewStyle = "screen" | "lines" | "json";

/** Shows a run as it goes, from its state and journal: redrawn on a terminal, or else as a line for each event. */
export class LiveView {
  private readonly timer = setInterval(() => this.refresh(), REFRESH_MS);
  private journal: { path: string; cursor: number } | undefined;
  private drawn = 0;
  private waitUntil = 0;
  private interrupted = false;

  constructor(
    private readonly engine: Engine,
    private readonly style: ViewStyle,
  ) {
    const earlier = engine.store.readIfSound();
    const path = earlier && engine.project.runFile(earlier.id, "journal.jsonl");
    this.journal = path ? { path, cursor: transcriptSize(path) } : undefined;
  }

  say(event: "interrupt"): void {
    this.interrupted = true;
    this.tell({ at: new Date().toISOString(), event });
  }

  close(): void {
    clearInterval(this.timer);
    this.refresh();
    this.draw([]);
  }

  private refresh(): void {
    const run = this.engine.store.readIfSound();
    if (run?.owner.supervisor !== process.pid) return;
    const path = this.engine.project.runFile(run.id, "journal.jsonl");
    const from = this.journal?.path === path ? this.journal.cursor : 0;
    // A line that a killed hook left torn is joined to the next, and neither is shown.
    const cursor = scanLines(
      path,
      from,
      ['"event"'],
      (line) => line.lastIndexOf('{"at":') === 0 && this.tell(JSON.parse(line)),
    );
    this.journal = { path, cursor };
    if (this.style === "screen") this.draw(this.screenOf(run));
  }

  private tell(entry: { at: string; event: string; until?: string }): void {
    if (entry.until) this.waitUntil = Date.parse(entry.until);
    if (this.style === "screen" || !TOLD.includes(entry.event)) return;
    const waitMs = this.waitUntil - Date.parse(entry.at);
    console.log(this.style === "json" ? JSON.stringify(entry) : render("reports/event", { ...entry, waitMs }));
  }

  private screenOf(stored: Run): string[] {
    const run = isLive(stored) ? tick(metered(stored), Date.now()) : stored;
    const shown = run.tasks.filter(({ status }) => status !== "done").slice(0, 8);
    return renderRun("reports/live", run, {
      shown,
      waitMs: this.waitUntil - Date.now(),
      interrupted: this.interrupted,
    }).split("\n");
  }

  private draw(lines: string[]): void {
    if (this.style !== "screen") return;
    const { columns, rows } = process.stdout;
    const fitted = lines.slice(0, (rows || 24) - 1).map((line) => `${painted(clip(line, (columns || 80) - 1))}\n`);
    process.stdout.write(`${this.drawn > 0 ? `\x1b[${this.drawn}F\x1b[J` : ""}${fitted.join("")}`);
    this.drawn = fitted.length;
  }
}

function painted(line: string): string {
  return process.env.NO_COLOR ? line : line.replace(/[✓✗▸]/g, (mark) => `\x1b[${COLOURS[mark]}m${mark}\x1b[0m`);
}
