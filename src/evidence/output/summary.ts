import { createHash } from "node:crypto";
import { isClutter } from "./clutter.ts";
import { errorReports } from "./error-reports.ts";
import { failedTestsIn } from "./failed-tests.ts";
import { ERROR_WORD } from "./markers.ts";
import { withMochaHeadingsJoined } from "./mocha.ts";
import { withoutNoise } from "./noise.ts";

const MAX_EXCERPT = 1_500;
const MAX_LINE = 400;
const TAIL_LINES = 20;

/** What failed and why, from a log's plain text. */
export function summarise(text: string): { failedTests: string[]; excerpt: string; signature: string } {
  const lines = withMochaHeadingsJoined(text).split("\n").map(shortened);
  const failedTests = failedTestsIn(lines.join("\n"));
  const reports = errorReports(lines);
  if (reports.length > 0) {
    return { failedTests, excerpt: excerptOf(reports), signature: signatureOf([...failedTests, ...reports.map(flat)]) };
  }
  const tail = lines.filter((line) => !isClutter(line)).slice(-TAIL_LINES);
  const excerpt = tail.join("\n").slice(-MAX_EXCERPT).toWellFormed();
  return { failedTests, excerpt, signature: signatureOf([...failedTests, ...tail]) };
}

function shortened(line: string): string {
  if (line.length <= MAX_LINE) return line.trimEnd();
  const error = line.search(ERROR_WORD);
  const start = error > MAX_LINE / 2 ? error - 40 : 0;
  return `${start > 0 ? "…" : ""}${line.slice(start, start + MAX_LINE)}…`;
}

/** Runners repeat a report in their summary, indented differently. */
function flat(report: string[]): string {
  return report.map((line) => line.trim()).join("\n");
}

function excerptOf(reports: string[][]): string {
  const distinct = new Map(reports.map((report) => [withoutNoise(flat(report)), report]));
  const text = [...distinct.values()].map((report) => abridged(report).join("\n")).join("\n");
  if (text.length <= MAX_EXCERPT) return text.toWellFormed();
  return `${text.slice(0, text.lastIndexOf("\n", MAX_EXCERPT - 2))}\n…`.toWellFormed();
}

/** The end is kept too: it holds the stack frame, or a traceback's message. */
function abridged(report: string[]): string[] {
  return report.length > 18 ? [...report.slice(0, 14), "…", ...report.slice(-3)] : report;
}

function signatureOf(parts: string[]): string {
  const stable = [...new Set(parts.map(withoutNoise))].sort();
  return createHash("sha256").update(stable.join("\0")).digest("hex").slice(0, 12);
}
