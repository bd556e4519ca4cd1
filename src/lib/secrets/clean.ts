import * as v from "valibot";
import { count } from "../count.ts";
import { digestOf } from "../digest.ts";
import { mapStrings, stringsIn } from "../strings.ts";
import { withoutEscapes } from "../text.ts";
import { secretsInEnvironment, secretsInText } from "./values.ts";

export const MASK = "[redacted]";
/** A shorter prefix of a secret is more likely part of an ordinary word. */
const SHORTEST_PREFIX = 5;

/** A fingerprint that finds a secret in a text, and can be stored in its place. */
export const SecretMarkSchema = v.object({
  initial: v.pipe(v.string(), v.length(1)),
  length: count,
  digest: v.string(),
});
export type SecretMark = v.InferOutput<typeof SecretMarkSchema>;

/** Data that carries fingerprints of its secrets, as a run does. */
export interface Marked {
  owner: { secrets?: SecretMark[] };
}

let cachedEnvironmentSecrets: string[] | undefined;

/**
 * A copy of plain data without terminal escapes or secrets. Masks the environment's secrets, those
 * written out in `data` or `run` (as in a check's command), and those that `run` has fingerprints
 * of.
 */
export function cleaned<T>(data: T, run?: Marked): T {
  const text = stringsIn([data, run]).join("\n");
  const marked = (run?.owner.secrets ?? []).flatMap((mark) => findMarked(mark, text) ?? []);
  const mask = maskerOf([...secretsInText(withoutEscapes(text)), ...marked]);
  return mapStrings(data, (string) => mask(withoutEscapes(string)));
}

/** Cleans what `command` printed. It may have loaded `others`, which are secrets too. */
export function outputCleaner(command: string, others: string[] = []): (output: string) => string {
  const mask = maskerOf([...secretsInText(command), ...others]);
  return (output) => mask(withoutEscapes(output));
}

/** `cleaned`, as JSON. */
export function cleanJson(data: unknown, run?: Marked): string {
  return JSON.stringify(cleaned(data, run));
}

/**
 * Stores fingerprints of the environment's secrets that appear in the run, so that a process with
 * another environment can mask them too.
 */
export function withSecretsMarked<T extends Marked & { id: string }>(
  run: T,
  before: T | undefined,
): T {
  const earlier = (before?.id === run.id && before.owner.secrets) || [];
  const secrets = environmentSecrets();
  const text = secrets.length > 0 ? stringsIn(run).join("\n") : "";
  const marks = [...earlier, ...secrets.filter((secret) => text.includes(secret)).map(markOf)];
  const distinct = [...new Map(marks.map((mark) => [mark.digest, mark])).values()];
  return distinct.length > 0 ? { ...run, owner: { ...run.owner, secrets: distinct } } : run;
}

function environmentSecrets(): string[] {
  cachedEnvironmentSecrets ??= secretsInEnvironment(process.env);
  return cachedEnvironmentSecrets;
}

function markOf(secret: string): SecretMark {
  return { initial: secret.charAt(0), length: secret.length, digest: digestOf(secret) };
}

function findMarked({ initial, length, digest }: SecretMark, text: string): string | undefined {
  for (let at = text.indexOf(initial); at >= 0; at = text.indexOf(initial, at + 1)) {
    const value = text.slice(at, at + length);
    if (digestOf(value) === digest) return value;
  }
  return undefined;
}

/** Longest first, since one secret may hold another. */
function maskerOf(others: string[]): (text: string) => string {
  const secrets = [...new Set([...environmentSecrets(), ...others])].sort(
    (a, b) => b.length - a.length,
  );
  return (text) =>
    secrets.reduce(
      (masked, secret) => maskTruncated(masked.replaceAll(secret, MASK), secret),
      text,
    );
}

/** Masks the start of a secret in text that was clipped in the middle of it. */
function maskTruncated(text: string, secret: string): string {
  let masked = text;
  if (!text.includes("…") || !text.includes(secret.slice(0, SHORTEST_PREFIX))) return text;
  for (let length = secret.length - 1; length >= SHORTEST_PREFIX; length--)
    masked = masked.replaceAll(`${secret.slice(0, length)}…`, `${MASK}…`);
  return masked;
}
