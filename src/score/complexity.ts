import { countFeatures } from "./features.ts";
import { proseOf, words } from "./prose.ts";

type Score = 1 | 2 | 3 | 4 | 5;

const FILE_NAME =
  /[\w@./-]*\w\w\.(?:[cm]?[jt]sx?|py|go|rs|java|kt|rb|php|cs?|cpp|h|vue|svelte|s?css|html|json|ya?ml|toml|md|sql|sh)\b/g;
const FRAMEWORK_NAME = /^(?:node|next|nuxt|vue|react|express|three|chart)\.js$/;

const APPLICATION = words(
  "(?:build|create|write|develop|make|implement)(?: me)? (?:an?|the (?:whole|entire)) (?:(?!(?:to|for|in|of|on|that|with) )[\\w-]+ ){0,4}(?:app|application|platform|website|saas|marketplace|clone)(?=\\s*(?:$|[.,:;\\n])| (?:with|for|that|from|in|using|where|which|like|of|to) )",
);
const ARCHITECTURE = words(
  "re-?architect…|microservices|(?:redesign|change|refactor|new) (?:\\w+ ){0,2}architecture",
  "(?:migrate|port|rewrite|convert|restructure) (?:the|our|this) (?:\\w+ )?(?:codebase|project|app|application|backend|frontend|api|monolith)",
  "migrate from \\S+ to",
);
const SEVERAL_COMPONENTS = words(
  "across|throughout|(?:several|multiple|all|every)(?: the)? (?:components?|modules?|services?|endpoints?|pages?)",
);
const SMALL_FIX = words(
  "typos?|spelling|whitespace|one-liner|off-by-one",
  "^\\s*(?:please )?(?:just )?(?:fix|rename|bump|correct)",
  "(?:make|get) (?:\\w+ ){1,3}(?:pass|passing|green)",
);

const SIGNALS = [
  { pattern: words("full|(?<!^|auto-|please |to )complete|entire|system"), change: 1, label: "wide scope" },
  { pattern: words("simple|quick|just|(?<!-)only"), change: -1, label: "narrow scope" },
  {
    pattern: words(
      "databases?|db|postgres(?:ql)?|mysql|sqlite|mongodb",
      "auth|authentication|authori[sz]ation|oauth2?|jwt|sso",
      "payments?|billing|stripe",
    ),
    change: 1,
    label: "database, auth or payment",
  },
];

/** How much work a task is, from 1 (a trivial fix) to 5 (a whole application), with a reason for every step. */
export function scoreComplexity(task: string): { score: Score; reasons: string[] } {
  const written = proseOf(task).trim();
  const files = new Set(written.match(FILE_NAME)?.filter((name) => !FRAMEWORK_NAME.test(name)));
  const prose = written.replace(FILE_NAME, "_");
  const base = baseOf(prose, files.size);

  const steps = SIGNALS.flatMap(({ pattern, change, label }) => {
    const word = pattern.exec(prose)?.[0];
    return word ? [{ change, reason: `${label}: "${word}"` }] : [];
  });
  const further = countFeatures(prose) - 1;
  // A list of files is already counted as files.
  if (further > 0 && further >= files.size) {
    steps.push({ change: further, reason: `${further} further ${further === 1 ? "feature" : "features"}` });
  }

  const total = steps.reduce((sum, { change }) => sum + change, base.score);
  return {
    score: Math.min(5, Math.max(1, total)) as Score,
    reasons: [
      `${base.reason} (${base.score})`,
      ...steps.map(({ change, reason }) => `${reason} (${change > 0 ? "+" : ""}${change})`),
    ],
  };
}

function baseOf(prose: string, namedFiles: number): { score: number; reason: string } {
  const files = Math.max(namedFiles, Number(/\b(\d+) files\b/.exec(prose)?.[1] ?? 0));
  if (APPLICATION.test(prose)) return { score: 5, reason: "a whole application" };
  if (ARCHITECTURE.test(prose)) return { score: 4, reason: "a change of architecture" };
  if (files >= 4) return { score: files >= 8 ? 4 : 3, reason: `${files} files` };
  if (SEVERAL_COMPONENTS.test(prose)) return { score: 3, reason: "several components" };
  if (SMALL_FIX.test(prose) && files <= 1) return { score: 1, reason: "a small fix" };
  return { score: 2, reason: "one feature" };
}
