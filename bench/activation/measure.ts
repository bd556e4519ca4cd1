import { scoreFit } from "../../src/score/fit.ts";
import type { Sample } from "./corpus.ts";

/** How well `scoreFit`, at the default threshold, agrees with the labels. */
export function measure(samples: Sample[]) {
  const offered = samples.filter((sample) => scoreFit(sample.prompt, sample).loop);
  const wanted = samples.filter(({ loop }) => loop);
  const hits = offered.filter(({ loop }) => loop).length;
  return {
    hits,
    precision: hits / offered.length,
    recall: hits / wanted.length,
    falseStarts: offered.filter(({ loop }) => !loop),
    misses: wanted.filter((sample) => !offered.includes(sample)),
  };
}
