import { existsSync, readFileSync, rmSync } from "node:fs";
import { hasCode } from "../errors.ts";

/** The file's text, or undefined if there is no such file. */
export function readText(path: string): string | undefined {
  try {
    return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR")) return undefined;
    throw error;
  }
}

/** Replaces a file whole or not at all, making its folder if need be. Only `durable` waits for the disk. */
export function writeText(path: string, text: string, { durable = true } = {}): void {
  // Loaded on first use: most hooks write nothing.
  const { writeFileSync }: typeof import("atomically") = require("atomically");
  writeFileSync(path, text, { fsync: durable });
}

/** Removes a file, and says whether it was there. */
export function consume(path: string): boolean {
  const present = existsSync(path);
  rmSync(path, { force: true, recursive: true });
  return present;
}
