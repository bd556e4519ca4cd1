export interface Fit {
  fit: 0 | 1 | 2 | 3 | 4;
  loop: boolean;
  override?: "force" | "prevent";
  task: string;
  reasons: string[];
}

export function scoreFit(prompt: string, project: { hasTests: boolean }, threshold = 3): Fit {
  const fit = ((/^(?:fix|add|implement|refactor)\b/i.test(prompt) ? 2 : 0) + Number(project.hasTests)) as Fit["fit"];
  return { fit, loop: fit >= threshold, task: prompt, reasons: [] };
}
