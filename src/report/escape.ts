/** A copy of plain data with every string made safe for HTML, so that a template cannot forget one. */
export function escaped(value: unknown): unknown {
  if (typeof value === "string") return Bun.escapeHTML(value);
  if (Array.isArray(value)) return value.map(escaped);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, escaped(inner)]));
}
