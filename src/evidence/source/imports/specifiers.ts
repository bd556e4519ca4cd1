import { tokenize } from "../syntax/tokens.ts";

/** A place where a file names a module. */
export interface Specifier {
  module: string;
  start: number;
  end: number;
  /** What is taken from the module. */
  names: string[];
  /** The text for this place that names another module, where that is not simply its name. */
  rewrite?(module: string): string;
  /** How the code refers to the module, before and after such a change. */
  qualifierFor?(module: string): { old: string; now: string };
}

const JS_LOADER =
  /^(?:import|require|resolve|(?:do|un|doUn)?mock|unstable_mockModule|module|(?:require|import)(?:Actual|Mock))$/i;

export function jsSpecifiers(text: string): Specifier[] {
  const tokens = tokenize(text, "js").filter(({ kind }) => kind !== "comment");
  return tokens.flatMap(({ kind, text: quoted, start, end }, index) => {
    const [callee = "", previous = ""] = [tokens[index - 2]?.text, tokens[index - 1]?.text];
    const isLoaded =
      /^(?:from|import)$/.test(previous) || (previous === "(" && (JS_LOADER.test(callee) || callee === ">"));
    if (kind !== "string" || !isLoaded) return [];
    const opening = tokens.findLastIndex(
      (token, at) => at < index && /^(?:import|const|let|var|vi|jest|;)$/.test(token.text),
    );
    const words = tokens
      .slice(opening + 1, index - (previous === "(" ? 2 : 1))
      .filter((token) => token.kind === "word");
    const names = words.map((word) => word.text).filter((name) => !/^(?:type|as|await)$/.test(name));
    return [{ module: quoted.slice(1, -1), start: start + 1, end: end - 1, names }];
  });
}

export function goSpecifiers(text: string): Specifier[] {
  const packageOf = (module: string) =>
    module
      .replace(/\/v\d+$/, "")
      .split("/")
      .at(-1) ?? module;
  return [...text.matchAll(/^import\s*(?:\([^)]*\)|.*)/gm)].flatMap((block) =>
    [...block[0].matchAll(/(?:([\w.]+)[ \t]+)?"([^"]+)"/g)].map(({ 0: whole, 1: alias, 2: module = "", index }) => {
      const end = block.index + index + whole.length - 1;
      const isAliased = alias !== undefined && alias !== "import";
      const qualifier = isAliased ? alias : packageOf(module);
      const names = [...text.matchAll(new RegExp(`\\b${RegExp.escape(qualifier)}\\.([A-Z]\\w*)`, "g"))].map(
        ([, name = ""]) => name,
      );
      const qualifierFor = (next: string) => ({ old: qualifier, now: isAliased ? qualifier : packageOf(next) });
      return { module, start: end - module.length, end, names, qualifierFor };
    }),
  );
}

/** Python's and Rust's dotted paths. Any prefix of a Rust path, and a name after Python's `from`, may be the module. */
export function pathSpecifiers(text: string, language: "python" | "rust"): Specifier[] {
  return language === "python"
    ? [...pythonImports(text), ...pythonFromImports(text), ...pythonPatches(text)]
    : rustUses(text);
}

function pythonImports(text: string): Specifier[] {
  return [...text.matchAll(/^([ \t]*import[ \t]+)([\w.]+)(?:[ \t]+as[ \t]+(\w+))?/gm)].map(
    ({ 1: lead = "", 2: module = "", 3: alias, index }) => ({
      ...at(index + lead.length, module),
      names: alias ? [alias] : [],
      qualifierFor: alias ? undefined : (now: string) => ({ old: module, now }),
    }),
  );
}

function pythonFromImports(text: string): Specifier[] {
  return [...text.matchAll(/^([ \t]*from[ \t]+)([\w.]+)[ \t]+import[ \t]+(\([^)]*\)|[^#\r\n]*)/gm)].flatMap(
    ({ 0: whole, 1: lead = "", 2: module = "", 3: list = "", index }) => {
      const names = [...(list.match(/\b(?!as\b)\w+/g) ?? [])];
      const from: Specifier = { ...at(index + lead.length, module), names };
      const [name, alias = name] = names;
      if (!name || list.includes(",")) return [from];
      const rewrite = (next: string) => {
        const [, parent = "", leaf = ""] = /^(.*?\.?)(\w+)$/.exec(next) ?? [];
        const imported = leaf === alias ? leaf : `${leaf} as ${alias}`;
        return `${parent.replace(/(?<=\w)\.$/, "") || "."} import ${imported}`;
      };
      const submodule = module.endsWith(".") ? module + name : `${module}.${name}`;
      return [from, { module: submodule, start: from.start, end: index + whole.trimEnd().length, names: [], rewrite }];
    },
  );
}

function pythonPatches(text: string): Specifier[] {
  return [...text.matchAll(/(\b(?:patch|setattr)\(\s*["'])([\w.]+)\.\w+["']/g)].map(
    ({ 1: lead = "", 2: module = "", index }) => at(index + lead.length, module),
  );
}

function rustUses(text: string): Specifier[] {
  return [...text.matchAll(/(\buse\s+)(\w+(?:::\w+)*)([^;]*);/g)].flatMap(
    ({ 1: lead = "", 2: path = "", 3: rest = "", index }) => {
      const segments = path.split("::");
      const prefixes = segments.map((_, last): Specifier => {
        const names = [...segments.slice(last + 1), ...(rest.match(/\b(?!as\b)\w+/g) ?? [])];
        const qualifierFor = (now: string) => ({ old: segments[last] ?? "", now: now.split("::").at(-1) ?? now });
        const isWhole = last === segments.length - 1 && !rest;
        return {
          ...at(index + lead.length, segments.slice(0, last + 1).join("::")),
          names,
          qualifierFor: isWhole ? qualifierFor : undefined,
        };
      });
      return prefixes.slice(1);
    },
  );
}

function at(start: number, module: string): Specifier {
  return { module, start, end: start + module.length, names: [] };
}
