import type { Language } from "./language.ts";
import { isMember, type Node, outline, split } from "./tree.ts";

const ASSERTS =
  /(?:^|[.:])(?:(?:debug_|prop_)?[aA]ssert(?:[A-Z_]\w*)?!?|(?:[aA]ssert|should)(?:\.\w+)+|(?:ASSERT|EXPECT)_\w+)(?:<.*>)?\(\)|\.should\b/;
const EXPECTS = /(?:^|\.)[eE]xpect(?:[A-Z_]\w*|\.(?:soft|poll|assertions|hasAssertions))?(?:<.*>)?\(\)/;
const BY_LANGUAGE: Record<Language, RegExp> = {
  js: /^(?:t\.(?:is|not|true|false|truthy|falsy|like|regex|snapshot|same|plan|throwsAsync)|(?:t\.)?(?:ok|equal|throws|rejects|\w*(?:[dD]eep|[sS]trict|not)Equal))\(\)/,
  python: /^(?:pytest\.)?(?:raises|warns)\(\)/,
  go: /^(?:require|is|s|suite)\.(?:Require|Equal|NoErr|Error|True|False|Nil|Not|Len|Contains)\w*\(\)|^require\.\w+\(\)/,
  rust: /^assert\w*![[{]/,
  other: /^(?:verify\w*|REQUIRE|CHECK|XCTAssert\w*)\(\)/,
};
const FAILS = /^(?:(?:t|tb|b|f)\.(?:Error|Fatal|Fail)(?:f|Now)?|(?:(?:assert|expect|pytest|self|t)\.)?fail)\(\)/;
const THROWS = /^(?:throw|raise)\b|^(?:panic|unreachable)!?\(\)/;
const TAKES_ONE = /^(?:|ok|expect|(?:is)?(?:not|no)?(?:true|false|nil|null|none|error|empty|zero))f?$/;
const TAKES_TWO =
  /(?:equals?|^(?:eq|ne|is|isnot|(?:not)?(?:in|contains|same|match)|len|greater|less|isinstance|erroris))f?$/;

/** Where the last chain of names and calls begins: after `await`, `=`, `=>`, `&&` and the like. */
export function chainStart(nodes: Node[]): number {
  return (
    nodes.findLastIndex(
      (node, index) =>
        /^(?:await|return|void|=|:=|=>|->|&&|\|\||\?\?|\||:)$/.test(node.text) &&
        !isMember(nodes, index) &&
        index < nodes.length - 1,
    ) + 1
  );
}

export function isAssertion(chain: Node[], language: Language): boolean {
  const text = outline(chain);
  // Rust's `.expect("…")` unwraps a value, and is mostly set-up.
  return ASSERTS.test(text) || BY_LANGUAGE[language].test(text) || (language !== "rust" && EXPECTS.test(text));
}

/** A call that fails the test whenever it is reached, so that its meaning lies in its condition. */
export function isFailure(chain: Node[], isConditional: boolean): boolean {
  const text = outline(chain);
  return FAILS.test(text) || (isConditional && THROWS.test(text));
}

/** The call without its failure message, where the number of arguments makes plain which that is. */
export function withoutMessage(chain: Node[], language: Language): Node[] {
  const nodes = chain.filter((node, index) => node.text !== "!" || !chain[index + 1]?.children);
  const call = nodes.findIndex((node) => node.text === "(");
  const [name, group] = [nodes[call - 1]?.text ?? "", nodes[call]];
  const matcher = name.toLowerCase().replace(/^(?:debug_)?assert|_/g, "");
  const operands = TAKES_ONE.test(matcher) ? 1 : TAKES_TWO.test(matcher) ? 2 : undefined;
  if (!group || !operands) return nodes;
  const count = operands + (language === "go" && /^(?:assert|require)$/.test(nodes[0]?.text ?? "") ? 1 : 0);
  const all = split(group.children);
  const isMessage = ([first]: Node[] = []) => first?.kind === "string" || first?.text === "msg";
  let kept = all;
  if (isMessage(all[count])) kept = all.slice(0, count);
  else if (language === "other" && all.length > count && isMessage(all[0])) kept = all.slice(1);
  const comma: Node = { kind: "mark", text: ",", start: group.end, end: group.end };
  return nodes.with(call, { ...group, children: kept.flatMap((argument) => [...argument, comma]) });
}
