import { posix } from "node:path";
import { MANIFESTS, type Tool, WHOLE_FILES } from "./configuration/files.ts";
import { canonicalScript, isTable, meaningfulLines, parseSettings, sortedJson } from "./configuration/settings-text.ts";
import { languageOf } from "./language.ts";
import { canonical } from "./syntax/canonical.ts";
import { declareAssigned, innerScope, resolve } from "./syntax/scope.ts";
import { statementsOf } from "./syntax/statements.ts";
import { flatten, parse, split } from "./syntax/tree.ts";

export interface Configuration {
  tool: Tool;
  settings: string;
}

const VITE = /(?:^|\/)vite\.config\.[cm]?[jt]s$/;
const POM = /(?:^|\/)pom\.xml$/;

export function mayConfigure(path: string): boolean {
  return VITE.test(path) || POM.test(path) || [...WHOLE_FILES, ...MANIFESTS].some(([pattern]) => pattern.test(path));
}

/** What a file sets for each tool, in a form that ignores layout, comments and unrelated keys. Empty if it sets nothing. */
export function configurationOf(path: string, text: string): Configuration[] {
  const name = posix.basename(path);
  if (VITE.test(path)) return present("test", viteTestSettings(text));
  if (POM.test(path)) return present("test", surefireSettings(text));
  const tool = WHOLE_FILES.find(([pattern]) => pattern.test(path))?.[1];
  if (tool) return [{ tool, settings: wholeSettings(name, text) }];
  const keys = MANIFESTS.find(([pattern]) => pattern.test(path))?.[1] ?? {};
  return (Object.entries(keys) as [Tool, RegExp][]).flatMap(([owner, pattern]) =>
    present(
      owner,
      fromData(name, text, (data) =>
        entriesMatching(pattern, data, "")
          .filter((entry) => !isDefault(entry))
          .sort()
          .join("\n"),
      ),
    ),
  );
}

function present(tool: Tool, settings: string): Configuration[] {
  return settings ? [{ tool, settings }] : [];
}

function wholeSettings(name: string, text: string): string {
  if (languageOf(name) === "js") return canonicalScript(text);
  if (/ignore$|\.(?:opts|rspec|conf)$/.test(name))
    return meaningfulLines(text)
      .map((line) => line.trim())
      .join("\n");
  // The address of a schema holds the tool's version.
  return fromData(name, text, (data) => sortedJson(isTable(data) ? { ...data, $schema: undefined } : (data ?? null)));
}

function fromData(name: string, text: string, describe: (data: unknown) => string): string {
  let data: unknown;
  try {
    data = parseSettings(name, text);
  } catch {
    // The tool itself reports a broken file. Here any change to one has to count.
    return text;
  }
  return describe(data);
}

function entriesMatching(pattern: RegExp, value: unknown, path: string): string[] {
  if (pattern.test(path)) return [`${path} = ${sortedJson(value)}`];
  // Cargo's targets go by name, so that adding one does not renumber the rest.
  const children = Array.isArray(value)
    ? value.filter(isTable).map((item) => [String(item.name), item] as const)
    : isTable(value)
      ? Object.entries(value)
      : [];
  return children.flatMap(([key, child]) => entriesMatching(pattern, child, path ? `${path}/${key}` : key));
}

function isDefault(entry: string): boolean {
  return /^[^=]*\/(?:autotests|test|doctest|harness) = true$/.test(entry);
}

function viteTestSettings(text: string): string {
  const nodes = parse(text, "js");
  const scope = innerScope();
  for (const statement of statementsOf(nodes, "js")) declareAssigned(scope, statement, "js");
  return flatten(resolve(nodes, scope, "js"))
    .flatMap((node) => (node.text === "{" ? split(node.children) : []))
    .filter(([key, colon]) => /^["']?test["']?$/.test(key?.text ?? "") && colon?.text === ":")
    .map((property) => canonical(property.slice(2), "js", Number.POSITIVE_INFINITY))
    .join("\n");
}

function surefireSettings(text: string): string {
  const xml = text.replace(/<!--[\s\S]*?-->/g, "").replace(/\s*([<>])\s*/g, "$1");
  const plugins = (xml.match(/<plugin>[\s\S]*?<\/plugin>/g) ?? []).filter((plugin) =>
    /maven-(?:surefire|failsafe)-plugin/.test(plugin),
  );
  const settings = plugins.flatMap(
    (plugin) => plugin.match(/<configuration>[\s\S]*?<\/configuration>|<phase>[^<]*/g) ?? [],
  );
  const properties =
    xml.match(/<(?:skipTests|skipITs|maven\.test\.[\w.]+|surefire\.(?!version)[\w.]+|testSourceDirectory)>[^<]*/g) ??
    [];
  return [...settings, ...properties].join("\n");
}
