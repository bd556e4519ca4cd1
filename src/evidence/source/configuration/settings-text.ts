import { parse as parseYaml } from "yaml";
import { canonical } from "../syntax/canonical.ts";
import { parse } from "../syntax/tree.ts";

/** Reads a JSON (with comments), TOML, YAML or INI file. Throws if it is not valid. */
export function parseSettings(name: string, text: string): unknown {
  if (name.endsWith(".toml") || name === "config") return Bun.TOML.parse(text);
  if (/\.(?:ini|cfg)$|^\.(?:flake8|coveragerc|npmrc)$|pylintrc$/.test(name)) return parseIni(text);
  return /\.jsonc?$/.test(name) || /^\s*[{/]/.test(text) ? Bun.JSONC.parse(text) : parseYaml(text);
}

export function sortedJson(value: unknown): string {
  return JSON.stringify(value, (_, inner) =>
    isTable(inner) ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1))) : inner,
  );
}

export function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function canonicalScript(text: string): string {
  return canonical(parse(text, "js"), "js");
}

export function meaningfulLines(text: string): string[] {
  return text.split(/\r?\n/).filter((line) => !/^\s*(?:[#;]|$)/.test(line));
}

/** Keys before any section are at the top level. */
function parseIni(text: string): Record<string, unknown> {
  const entries: [section: string, key: string, value: string][] = [];
  let section = "";
  for (const line of meaningfulLines(text)) {
    const heading = /^\[(.+)\]/.exec(line)?.[1];
    const last = entries.at(-1);
    if (heading) section = heading;
    else if (section && /^\s/.test(line) && last?.[0] === section) last[2] += ` ${line}`;
    else entries.push([section, line.replace(/[=:].*/, "").trim(), line.replace(/^[^=:]*[=:]?/, "")]);
  }
  const table = (rows: typeof entries) =>
    rows.map(([, key, value]) => [key, value.replace(/\s+/g, " ").replace(/ ?, ?/g, ",").trim()]);
  const sections = [...Map.groupBy(entries, ([name]) => name)];
  return Object.fromEntries(
    sections.flatMap(([name, rows]): unknown[][] => (name ? [[name, Object.fromEntries(table(rows))]] : table(rows))),
  );
}
