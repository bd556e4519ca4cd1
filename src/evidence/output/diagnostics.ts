import { existsSync, realpathSync } from "node:fs";
import { posix, resolve } from "node:path";
import { headline } from "../../text.ts";
import { textBlocks } from "./blocks.ts";
import { withoutNoise } from "./noise.ts";

export interface Diagnostic {
  /** Relative to the root, or as the tool printed it if that was not absolute. */
  file: string;
  /** Without positions, so that it is the same after unrelated edits. */
  message: string;
  /** The whole diagnostic on one line, for showing. */
  line: string;
}

const MAX_DIAGNOSTICS = 50_000;
const MAX_LINE = 500;

const FILE = String.raw`(?<file>[^\s:"'(][^\s:"']*(?: [^\s:"']+)??\.[a-zA-Z]\w*)`;
const ONE_LINE = new RegExp(
  String.raw`^(?:vet: |\[(?:ERROR|WARNING)\] )?${FILE}(?<position>(?::\d+){1,4}|\(\d+,\d+\)|:\[\d+,\d+\])(?::| -)? +(?<message>\S.*)`,
);
const WITHOUT_POSITION = new RegExp(`^${FILE}(?:: (?=error)| (?=\\S+ .*━))(?<message>.*)`);
const FILE_ALONE = new RegExp(`^${FILE}(?<position>:\\d+)?$`);
const ARROW = /^\s*--> (?<file>.+?)(?<position>:\d+:\d+)$/;
const STYLISH_ROW = /^\s+(\d+:\d+)\s+((?:error|warning)\s.*)/;
const PROJECT_ERROR = /^error TS\d+: /;

/** Every diagnostic in the log of a linter, type checker or compiler, duplicates included, up to 50,000. */
export async function readDiagnostics(logPath: string, root: string): Promise<Diagnostic[]> {
  const roots = [existsSync(root) ? realpathSync(root) : root, resolve(root)];
  const rootPrefix = new RegExp(
    `(?<![\\w.])(?:file://)?(?:${roots.map((path) => RegExp.escape(`${path}/`)).join("|")})`,
    "g",
  );
  const read = lineReader();
  const diagnostics: Diagnostic[] = [];
  for await (const block of textBlocks(logPath)) {
    for (const line of block.replace(rootPrefix, "").replace(/\n$/, "").split("\n")) {
      const found = read(line.slice(0, MAX_LINE).trimEnd());
      // Cloned, because a slice of a string keeps the whole block alive.
      if (found && diagnostics.push(JSON.parse(JSON.stringify(found))) === MAX_DIAGNOSTICS) return diagnostics;
    }
  }
  return diagnostics;
}

type Parts = Partial<Record<"file" | "position" | "message", string>>;

/** Takes the lines of a log in order, and returns a diagnostic at the line that completes it. */
function lineReader(): (line: string) => Diagnostic | undefined {
  let previous = "";
  /** A file that eslint or node named on a line of its own. */
  let heading: Parts | undefined;
  /** Biome's first line, which names the rule; the message follows. */
  let biome: Parts | undefined;
  return (line) => {
    const above = previous;
    previous = line;
    if (biome && /^\s+[×✖!⚠iℹ] /.test(line)) {
      const parts = { ...biome, message: `${biome.message} ${line.trim().slice(2)}` };
      biome = undefined;
      return diagnostic(parts);
    }
    const arrow = ARROW.exec(line)?.groups;
    if (arrow)
      return /^(?:error|warning|[A-Z]+\d+ |[a-z]+-[a-z-]+: )/.test(above)
        ? diagnostic({ ...arrow, message: above })
        : undefined;
    const row = STYLISH_ROW.exec(line);
    if (row && heading) return diagnostic({ file: heading.file, position: `:${row[1]}`, message: row[2] });
    if (heading?.position && /^SyntaxError: /.test(line)) return diagnostic({ ...heading, message: line });
    if (PROJECT_ERROR.test(line)) return diagnostic({ message: line });
    heading = FILE_ALONE.exec(line)?.groups ?? heading;
    const parts = (ONE_LINE.exec(line) ?? WITHOUT_POSITION.exec(line))?.groups;
    if (!parts || parts.message?.startsWith("note:")) return undefined;
    if (!line.endsWith("━")) return diagnostic(parts);
    biome = { ...parts, message: parts.message?.split(" ")[0] };
    return undefined;
  };
}

function diagnostic({ file = "", position = "", message = "" }: Parts): Diagnostic {
  const path = file && posix.normalize(file);
  const text = headline(message.replace("[*] ", ""), MAX_LINE);
  const stable = text.replace(/(\.[a-z]+)(?::\d+)+/g, "$1").replace(/\b(line|column) \d+/gi, "$1");
  return { file: path, message: withoutNoise(stable), line: path ? `${path}${position}: ${text}` : text };
}
