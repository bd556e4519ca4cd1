import { CORPUS } from "./corpus.ts";
import { measure } from "./measure.ts";

// `--tuning` lists that part's mistakes, and keeps the held-out part out of sight.
const isTuning = process.argv.includes("--tuning");
const percent = (share: number) => `${(share * 100).toFixed(1)}%`;

for (const [part, samples] of Object.entries(isTuning ? { tuning: CORPUS.tuning } : CORPUS)) {
  const { hits, precision, recall, falseStarts, misses } = measure(samples);
  console.log(
    `${part}: ${samples.length} prompts, precision ${percent(precision)} (${hits}/${hits + falseStarts.length}),`,
    `recall ${percent(recall)} (${hits}/${hits + misses.length})`,
  );
  if (!isTuning) continue;
  for (const { prompt } of falseStarts) console.log(`  false start: ${JSON.stringify(prompt)}`);
  for (const { prompt } of misses) console.log(`  miss: ${JSON.stringify(prompt)}`);
}
