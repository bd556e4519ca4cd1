import { readCaption } from "./caption.ts";
import { ancestorsOf, type Block, holdsCriteria } from "./outline.ts";

const PLAN_SECTION = /\b(?:plan|tasks|steps|to-?do|roadmap|backlog)\b/i;
const CLOSING_CHECKLIST = /\b(?:checklist|verification|review|criteria)\b/i;

/** Which blocks of a plan are tasks, as opposed to its sections, or a task's steps and criteria. */
export function taskBlocks(blocks: Block[]): Block[] {
  const work = blocks.filter((block) => ![block, ...ancestorsOf(block)].some(holdsCriteria));
  const headings = taskHeadings(work);
  const isTaskItem = (item: Block) =>
    ancestorsOf(item).every((outer) => {
      if (outer.kind === "item") return hasId(item) || !hasId(outer);
      const closesPlan = headings.size > 0 && outer.depth > 1 && CLOSING_CHECKLIST.test(outer.text);
      return !headings.has(outer) && !closesPlan;
    });
  return work.filter((block) => headings.has(block) || (block.kind === "item" && isTaskItem(block)));
}

/** "Task 1" always names a task. "Step 1" and "1." do so only in a plan that has nothing plainer. */
function taskHeadings(blocks: Block[]): Set<Block> {
  const headings = blocks.filter((block) => block.kind === "heading");
  const styled = (style: string) => headings.filter((heading) => readCaption(heading.text).style === style);
  const boxed = headings.filter((heading) => heading.box);
  const named = styled("task");
  // A lone "# Task 7" is the title of a checklist.
  const isTitle = named.length === 1 && named[0]?.depth === 1;
  const hasItems = blocks.some((block) => block.kind === "item");
  if (isTitle && hasItems) return new Set(boxed);
  if (named.length > 0 || hasItems) return new Set([...named, ...boxed]);
  const steps = styled("step");
  const numbered = styled("number").filter((heading) => PLAN_SECTION.test(heading.parent?.text ?? ""));
  const parents = new Set(steps.flatMap(ancestorsOf));
  return new Set([...(steps.length > 0 ? steps.filter((step) => !parents.has(step)) : numbered), ...boxed]);
}

function hasId(item: Block): boolean {
  const { style } = readCaption(item.text);
  return style === "task" || style === "number";
}
