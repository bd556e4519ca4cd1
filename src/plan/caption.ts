/** What the first line of a task says. */
export interface Caption {
  id: string | undefined;
  title: string;
  /** How the id is written: `Task 3` or `US-003`, `Step 3` or `Phase 3`, or a bare `3.` */
  style: "task" | "step" | "number" | undefined;
  parallel: boolean;
  saysDone: boolean;
}

const NUMBER = String.raw`\d+(?:\.\d+)*[a-z]?`;
const KEY = `(?:T-?|US-?|TASK-|STORY-)${NUMBER}`;
const SEPARATOR = String.raw`(?:[.:)]?(?:\s+[-–—:])?\s+|[.:]?$)`;
const ID_STYLES = [
  ["task", new RegExp(`^(?:task|story) #?(${NUMBER}|${KEY})${SEPARATOR}`, "i")],
  ["task", new RegExp(String.raw`^\[?(${KEY})\]?${SEPARATOR}`)],
  ["step", new RegExp(`^(?:step|phase) (${NUMBER})${SEPARATOR}`, "i")],
  ["number", new RegExp(String.raw`^(\d+(?:\.\d+)+[a-z]?|\d+[a-z]?(?=[.:)]))${SEPARATOR}`)],
] as const;
const TAGS = /^(?:(?:\[(?:P|US\d+)\]|\(P\))\s*)+/;
const DONE = /^✅\s*|\s(?:✅(?: (?:done|completed?))?|[([](?:done|completed?)[)\]])$/i;

export function readCaption(text: string): Caption {
  const plain = text.replace(/^\*\*(.+?)\*\*/, "$1").replace(/\s#+$/, "");
  const words = plain.replace(DONE, "").trim();
  const [style, pattern] = ID_STYLES.find(([, pattern]) => pattern.test(words)) ?? [];
  const [prefix = "", id] = pattern?.exec(words) ?? [];
  const rest = words.slice(prefix.length);
  const tags = TAGS.exec(rest)?.[0] ?? "";
  const title = rest.slice(tags.length).replace(/^\*\*(.+?)\*\*/, "$1") || words || text;
  return { id, title, style, parallel: /[[(]P[\])]/.test(tags), saysDone: DONE.test(plain) };
}
