import * as v from "valibot";
import { digestOf } from "../digest.ts";
import { messageOf } from "../errors.ts";
import { type Run, RunSchema } from "../run/state.ts";

export const STATE_VERSION = 1;

const EnvelopeSchema = v.object({ version: v.number(), revision: v.number(), seal: v.string(), run: v.unknown() });

export interface SoundState {
  kind: "sound";
  revision: number;
  seal: string;
  run: Run;
}

export type StateFile =
  | SoundState
  | { kind: "missing" }
  | { kind: "newer"; version: number }
  | { kind: "damaged"; why: string; edited: boolean };

/** The seal shows that Pawl wrote the file. It is a checksum, not a secret. */
export function encodeState(run: Run, revision: number): string {
  return `${JSON.stringify({ version: STATE_VERSION, revision, seal: digestOf([revision, run]), run }, null, 1)}\n`;
}

export function decodeState(text: string | undefined): StateFile {
  if (text === undefined) return { kind: "missing" };
  try {
    const json: unknown = JSON.parse(text);
    const { version } = v.parse(v.pick(EnvelopeSchema, ["version"]), json);
    if (version > STATE_VERSION) return { kind: "newer", version };
    const { revision, seal, run } = v.parse(EnvelopeSchema, json);
    if (seal !== digestOf([revision, run])) return { kind: "damaged", why: "it was edited", edited: true };
    return { kind: "sound", revision, seal, run: v.parse(RunSchema, run) };
  } catch (error) {
    return { kind: "damaged", why: messageOf(error), edited: false };
  }
}
