import { languageOf } from "./translate.ts";

/** Values are written as they are: nothing in them is read as Liquid. */
export function render(template: string, values: object = {}): string {
  // Loaded on first use: most hooks say nothing.
  const { liquid }: typeof import("./liquid.ts") = require("./liquid.ts");
  const globals = { outputLanguage: languageOf(template, values) };
  return String(liquid.renderFileSync(template, values, { globals })).trimEnd();
}
