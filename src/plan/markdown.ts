import { readCaption } from "./caption.ts";
import type { Entry } from "./entry.ts";
import { filesIn, pathsIn, referencesIn, statusIsDone, verifyIn } from "./fields.ts";
import { type Line, linesOf } from "./lines.ts";
import { ancestorsOf, type Block, type Box, outline } from "./outline.ts";
import { taskBlocks } from "./task-blocks.ts";

export function markdownEntries(text: string): Entry[] {
  const lines = linesOf(text);
  const tasks = taskBlocks(outline(lines));
  const entries = new Map<Block, Entry>();
  const stageOf = stageCounter();
  for (const [index, block] of tasks.entries()) {
    const { id, title, parallel, saysDone } = readCaption(block.text);
    const start = block.line.number - 1;
    const own = lines.slice(start, Math.min(block.end, (tasks[index + 1]?.line.number ?? Infinity) - 1));
    const isSpecKit = block.kind === "item" && /^T\d{3}/.test(id ?? "");
    const files = filesIn(own);
    entries.set(block, {
      ownId: id,
      title,
      ...markOf(block, saysDone || statusIsDone(own)),
      references: referencesIn(own),
      files: isSpecKit && files.length === 0 ? pathsIn(title) : files,
      verify: verifyIn(own),
      body: textOf(lines.slice(start, block.end)),
      line: block.line.number,
      parent: ancestorsOf(block)
        .map((outer) => entries.get(outer))
        .find(Boolean),
      stage: isSpecKit ? stageOf(block, parallel) : undefined,
    });
  }
  return [...entries.values()];
}

/** Neighbouring `[P]` tasks under one heading share a stage; any other task has its own. */
function stageCounter(): (block: Block, parallel: boolean) => number {
  let stage = 0;
  let previous: { section: Block | undefined; parallel: boolean } | undefined;
  return ({ parent: section }, parallel) => {
    if (!(parallel && previous?.parallel && previous.section === section)) stage++;
    previous = { section, parallel };
    return stage;
  };
}

/** A task's own box decides; then a heading's word that it is done; then the boxes of its steps. */
function markOf(block: Block, saysDone: boolean): Pick<Entry, "done" | "toggle"> {
  if (block.box) return { done: block.box.ticked, toggle: [block.box.toggle] };
  const steps = boxesIn(block);
  if (saysDone || steps.length === 0) {
    const { textOffset: start } = block;
    return { done: saysDone, toggle: [{ start, end: start, text: saysDone ? "[ ] " : "[x] " }] };
  }
  const done = steps.every((step) => step.ticked);
  return { done, toggle: steps.filter((step) => step.ticked === done).map((step) => step.toggle) };
}

/** A heading's steps. A block that has sub-tasks has none, since those boxes are not its own to change. */
function boxesIn(block: Block): Box[] {
  const inside = descendantsOf(block);
  const hasSubTasks = inside.some(
    (inner) => inner.kind === "heading" && (inner.box || readCaption(inner.text).style === "task"),
  );
  return hasSubTasks ? [] : inside.flatMap((inner) => inner.box ?? []);
}

function descendantsOf(block: Block): Block[] {
  return block.children.flatMap((child) => [child, ...descendantsOf(child)]);
}

function textOf(lines: Line[]): string {
  return lines
    .map((line) => line.text.trimEnd())
    .join("\n")
    .trim();
}
