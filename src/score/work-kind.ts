import { endsOf, proseOf, words } from "./prose.ts";
import { sentencesOf } from "./sentences.ts";
import { errorIn } from "./specifics.ts";
import { BUILD_VERBS, REPAIR_VERBS, RESHAPE_VERBS, SYMPTOMS } from "./vocabulary.ts";

export type WorkKind = "bug" | "feature" | "refactor" | "other";

const VERBS: [WorkKind, RegExp][] = [
  ["bug", words(`^(?:just )?(?:${REPAIR_VERBS})`)],
  ["refactor", words(`^(?:just )?(?:${RESHAPE_VERBS})`)],
  ["feature", words(`^(?:just )?(?:${BUILD_VERBS})(?! (?:is|fails|failed))`)],
];
const BUG = words(SYMPTOMS, REPAIR_VERBS, "pass|green|treaca|проходил…");
const REFACTOR = words("refactor…|duplica…|dead code|рефактор…|дублир…");
const FEATURE = words(BUILD_VERBS, "feature|functionalitate…|фич…");

/** The kind of work, by the first verb that tells; failing that, by any telling word or a pasted error. */
export function kindOfWork(task: string): WorkKind {
  const prose = endsOf(proseOf(task).trim());
  for (const clause of sentencesOf(prose).flatMap(({ clauses }) => clauses)) {
    const kind = VERBS.find(([, verb]) => verb.test(clause))?.[0];
    if (kind) return kind;
  }
  if (BUG.test(prose) || errorIn(endsOf(task))) return "bug";
  if (REFACTOR.test(prose)) return "refactor";
  return FEATURE.test(prose) ? "feature" : "other";
}
