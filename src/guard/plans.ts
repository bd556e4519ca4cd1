import picomatch from "picomatch";

const isPlan = picomatch(
  [
    "**/{spec,specs,plan,plans,.plans}/**/*.md",
    "**/{plan,plans,spec,tasks,todo,prd,roadmap}.md",
    "**/*[-_.]plan.md",
    "**/{plan,prd}[-_]*.md",
    "**/prd.json",
  ],
  { dot: true, nocase: true, ignore: ["**/node_modules/**", "../**"] },
);

/** Whether a file is a plan or a spec, and so worth archiving before it is overwritten. */
export function isPlanFile(relativePath: string): boolean {
  return isPlan(relativePath.replace(/^\.\//, ""));
}
