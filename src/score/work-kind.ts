export function kindOfWork(task: string): "bug" | "feature" | "refactor" | "other" {
  return /\bfix\b/i.test(task) ? "bug" : "other";
}
