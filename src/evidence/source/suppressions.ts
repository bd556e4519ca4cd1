import { headline } from "../../text.ts";
import { isSource, languageOf } from "./language.ts";
import { tokenize } from "./syntax/tokens.ts";

const IN_COMMENT =
  /(?:\/\/|\/\*|#|^\s*\*)[\s*/]*(?:@ts-(?:ignore|expect-error|nocheck)|(?:eslint|oxlint|stylelint)-disable|tslint:disable|(?:biome|deno-lint)-ignore|(?:istanbul|[cv]8) ignore|(?:(?:ruff|flake8): ?)?noqa\b|(?:type|pyright|ty|mypy): ?(?:ignore|disable)|pylint: ?disable|pragma: ?no cover|#?nosec\b|nolint|lint:(?:file-)?ignore|NOSONAR)/i;
const IN_CODE =
  /#!?\[(?:cfg_attr\(.*)?(?:allow|expect)\(|@Suppress\w*\(|#pragma warning disable|# ?(?:rubocop:disable|shellcheck disable)/;

interface Suppression {
  line: number;
  text: string;
  /** The directive alone, which stays the same when the code on its line is edited. */
  directive: string;
}

/** The directives that silence a linter or type checker in `after`, beyond those that `before` had. */
export function newSuppressions(
  path: string,
  before: string,
  after: string,
): { path: string; line: number; text: string }[] {
  if (!isSource(path)) return [];
  const old = suppressionsIn(path, before);
  const isNewBy = (key: "text" | "directive") => (now: Suppression) => {
    const index = old.findIndex((candidate) => candidate[key] === now[key]);
    if (index >= 0) old.splice(index, 1);
    return index < 0;
  };
  return suppressionsIn(path, after)
    .filter(isNewBy("text"))
    .filter(isNewBy("directive"))
    .map(({ line, text }) => ({ path, line, text }));
}

function suppressionsIn(path: string, text: string): Suppression[] {
  const lines = text.split("\n");
  return withoutStrings(path, text)
    .split("\n")
    .flatMap((line, index) => {
      const match = IN_COMMENT.exec(line) ?? IN_CODE.exec(line);
      if (!match) return [];
      const source = lines[index] ?? "";
      const directive = source
        .slice(match.index)
        .replace(/(biome-ignore\S* [^:]+|@ts-[a-z-]+).*| -- .*/, "$1")
        .replace(/\s/g, "");
      return [{ line: index + 1, text: headline(source, 200), directive }];
    });
}

/** Blanks strings, keeping every position. */
function withoutStrings(path: string, text: string): string {
  let result = "";
  for (const token of tokenize(text, languageOf(path))) {
    if (token.kind === "string") result += text.slice(result.length, token.start) + token.text.replace(/[^\n]/g, " ");
  }
  return result + text.slice(result.length);
}
