import { homedir } from "node:os";
import { join } from "node:path";
import * as v from "valibot";
import { parseDocument } from "yaml";
import { UserError } from "../errors.ts";
import { isPathPattern } from "../guard/forbidden.ts";
import { nearest } from "../nearest.ts";
import { DEFAULT_LIMITS } from "../run/lifecycle.ts";
import { readText } from "./files.ts";

const WHOLE = "a whole number, 1 or more";
const SettingsSchema = v.object({
  max_iterations: v.optional(
    v.pipe(v.number(WHOLE), v.integer(WHOLE), v.minValue(1, WHOLE)),
    DEFAULT_LIMITS.maxIterations,
  ),
  forbidden: v.optional(v.array(v.string("text"), "a list"), []),
  auto_resume: v.optional(v.boolean("true or false"), false),
});
export type Settings = v.InferOutput<typeof SettingsSchema>;

/** A cloned project must not be able to set work going. */
const USER_ONLY = ["auto_resume"];

/** Defaults, then the user's file, then the project's. */
export function readSettings(root: string, home = homedir()): Settings {
  const user = readLayer(join(home, ".claude/pawl.local.md"));
  const project = Object.entries(readLayer(join(root, ".claude/pawl.local.md")));
  return v.parse(SettingsSchema, {
    ...user,
    ...Object.fromEntries(project.filter(([key]) => !USER_ONLY.includes(key))),
  });
}

export function forbiddenPaths({ forbidden }: Settings): string[] {
  return forbidden.filter(isPathPattern);
}

function readLayer(path: string): Record<string, unknown> {
  const text = readText(path)?.trim();
  if (!text) return {};
  const frontMatter = /^---[ \t]*\r?\n([\s\S]*?)^---[ \t]*$/m.exec(text)?.[1];
  if (frontMatter === undefined)
    throw new UserError(`${path} has no front matter. Put the settings between two --- lines.`);
  const document = parseDocument(frontMatter, { version: "1.1" });
  const [error] = document.errors;
  if (error) throw new UserError(`${path} is not valid YAML: ${error.message.split("\n")[0]}`);
  const values: unknown = document.toJS() ?? {};
  if (!v.is(v.record(v.string(), v.unknown()), values)) throw new UserError(`${path} must hold "key: value" lines.`);
  const keys = Object.keys(SettingsSchema.entries);
  const unknown = Object.keys(values).find((key) => !keys.includes(key));
  if (unknown !== undefined) {
    throw new UserError(`${path}: unknown setting "${unknown}". Use ${nearest(unknown, keys) ?? keys.join(", ")}.`);
  }
  const [issue] = v.safeParse(SettingsSchema, values).issues ?? [];
  if (issue) throw new UserError(`${path}: ${v.getDotPath(issue)} must be ${issue.message}, not ${issue.received}.`);
  return values;
}
