import type { Language } from "./language.ts";
import { type Node, outline } from "./tree.ts";

export interface Definition {
  name: string;
  parameters: Node[];
  body: Node[];
  /** A runner or another module may call it, though nothing here does. */
  isEntry: boolean;
  isContainer: boolean;
}

const ENTRY_NAME = /^(?:[tT]est|Benchmark|Fuzz|Example|main$|init$|set_?[uU]p|tear_?[dD]own|__)/;

/** The named function, class or module that a statement defines. */
export function definitionIn(statement: Node[], language: Language, isDecorated: boolean): Definition | undefined {
  const shape = outline(statement);
  const last = statement.at(-1);
  const isExported = /^(?:export|pub)\b/.test(shape);
  const assigned =
    /^(?:export )?(?:(?:const|let|var) )?([\w$]+):?=(?:async ?)?(?:func(?:tion)?\b.*\{\}$|(?:\(\)(?::[^=]+)?|[\w$]+)=>|(?:move)?\||lambda\b)/.exec(
      shape,
    )?.[1];
  if (assigned) {
    const body = statement.slice(statement.findIndex(({ text }) => text.endsWith("=")) + 1);
    return { name: assigned, parameters: [], body, isEntry: isExported, isContainer: false };
  }
  if (last?.text !== "{") return undefined;
  const container = /^(?:\w+ )*(?:class|mod|impl) (\w+)/.exec(shape)?.[1];
  if (container) return { name: container, parameters: [], body: [last], isEntry: true, isContainer: true };
  const name = (
    language === "other"
      ? /^[\w<>[\] ]*?(\w+)\(\)(?:throws [\w.,]+)?\{\}$/
      : /^(?:\w+ |pub\(\))*(?:(?:def|fn|function|func) |func\(\))([\w$]+)/
  ).exec(shape)?.[1];
  if (!name) return undefined;
  const parameters = statement.flatMap((node) =>
    node.text === "(" ? [...(node.children ?? []), { ...node, text: ",", children: undefined }] : [],
  );
  const isEntry = isDecorated || isExported || (language !== "rust" && ENTRY_NAME.test(name));
  return { name, parameters, body: [last], isEntry, isContainer: false };
}
