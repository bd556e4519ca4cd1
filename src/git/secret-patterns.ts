import { basename } from "node:path";
import { anyOf } from "../lib/any-of.ts";

export interface Key {
  /** What sort of key it is. */
  sort: string;
  /** The secret itself, which must reach no message. */
  text: string;
  index: number;
}

const SAMPLE_FILE =
  /(^|[._-])(example|sample|template|tmpl|tpl|dist|defaults?|schema|enc|vault)s?([._-]|$)/i;
const ENVIRONMENT_FILE = /^\.env($|[._-])|\.env$|^\.dev\.vars$/i;
const CODE_OR_PROSE = /\.([cm]?[jt]sx?|py|go|rs|rb|md)$/i;
const KEY_FILE = anyOf(
  [
    /^(id_(rsa|dsa|ecdsa|ed25519)(_sk)?|[._]netrc|\.pgpass|\.git-credentials|master\.key)$/,
    /\.(p12|pfx|jks|ppk)$/,
  ],
  "i",
);
/** Projects often commit these, so they are judged by their values and not by their names. */
const SETTINGS_FILE = /^(\.envrc|\.npmrc|\.yarnrc(\.yml)?|\.pypirc|credentials(\.toml)?)$/;
/** These also hold prose and names, so there only a value that looks random counts. */
const DATA_FILE = /\.(jsonc?|ya?ml|toml|ini|cfg|conf|properties|tfvars)$/i;
const FOR_TESTS = /(^|[/._-])(tests?|specs?|testdata|fixtures?|mocks?|e2e|ci|github)[/._-]/i;
const LOOKS_RANDOM = anyOf([
  /^(?:[a-z]+[_-])?(?!0x)(?=.*\d)(?=.*[A-Za-z])[A-Za-z\d]{16,}$/,
  /^(?=.*[A-Z].*[A-Z])(?=.*[a-z])(?=.*\d.*\d)[A-Za-z\d+/]{20,}=*$(?<!^0x.*)/,
]);

const PEM_HEADER = /-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----/;
/** Line breaks, the quotes of a string in code, and headers such as `Proc-Type: …`. */
const PEM_PADDING = /(?:[\s"'+,]|\\[rn]|[A-Z][\w-]{3,12}: [^\n]*\n){1,200}/;
const PEM_BODY = /([A-Za-z\d+/]{16}(?:[A-Za-z\d+/=\s]|\\[rn]){16,})/;
const SECRET_NAME =
  /^[^#\n=]{0,200}(?:secret|token|passw(?:or)?d|(?:api|access|private)_?key|_auth)(?:_?key)?/;
const ASSIGNED_VALUE = /["']?[ \t]*[=:][ \t]*["']?([^\s"'$<{%]{12,})/;

/** The first group of each is the part that is random in a real key. */
const KEYS: [sort: string, pattern: RegExp][] = [
  ["a private key", inSequence([PEM_HEADER, PEM_PADDING, PEM_BODY], "g")],
  ["an AWS key", /\b(?:AKIA|ASIA)([A-Z\d]{16})\b/g],
  ["an AWS key", /aws_?secret_?access_?key\W{1,6}([A-Za-z\d+/]{40})(?![\w+/])/gi],
  ["a GitHub token", /\b(?:gh[pousr]_|github_pat_)(\w{36,})/g],
  ["a GitLab token", /\bglpat-([\w-]{20,})/g],
  ["an Anthropic or OpenAI key", /\bsk-(?:ant-[a-z]+\d\d|proj|svcacct|admin|or-v1)-([\w-]{32,})/g],
  ["an API key", /\bsk-([A-Za-z\d]{32,})/g],
  ["a Stripe key", /\b(?:[sr]k_live|whsec)_([A-Za-z\d]{20,})/g],
  ["a Slack token", /\b(?:xox[abeprs]|xapp)-(\d[A-Za-z\d-]{20,})/g],
  ["a Slack webhook", /hooks\.slack\.com\/services\/T\w+\/B\w+\/(\w{20,})/g],
  ["a Google key", /\b(?:AIza|GOCSPX-)([\w-]{28,35})(?![\w-])/g],
  ["a registry's token", /\b(?:npm_|hf_)([A-Za-z\d]{34,})\b/g],
  ["a registry's token", /\b(?:pypi-AgE|dckr_pat_)([\w-]{27,})/g],
  ["a SendGrid key", /\bSG\.([\w-]{22}\.[\w-]{43})/g],
  ["an Azure key", /\bAccountKey=([A-Za-z\d+/]{86})==/g],
];
const SETTING: (typeof KEYS)[number] = [
  "a password or token",
  inSequence([SECRET_NAME, ASSIGNED_VALUE], "gim"),
];
const PLACEHOLDER = anyOf(
  [
    /example|sample|placeholder|dummy|fake|redacted|xxxxx/,
    /your[_-]|change[_-]?(me|this)|not[_-]?a?[_-]?real/,
  ],
  "i",
);

/** Whether the name alone marks a file as secret: `.env` does, `.env.example` does not. */
export function isSecretFile(path: string): boolean {
  const name = basename(path);
  return (
    !SAMPLE_FILE.test(name) &&
    (KEY_FILE.test(name) || (ENVIRONMENT_FILE.test(name) && !CODE_OR_PROSE.test(name)))
  );
}

/** The real-looking keys in a text, known by their format or, in a settings file, their name. */
export function keysIn(text: string, path = ""): Key[] {
  const holdsSettings = isSecretFile(path) || SETTINGS_FILE.test(basename(path));
  const holdsData =
    DATA_FILE.test(path) && !FOR_TESTS.test(path) && !SAMPLE_FILE.test(basename(path));
  const matching = ([sort, pattern]: typeof SETTING) =>
    [...text.matchAll(pattern)].flatMap(({ 1: key = "", index }) =>
      isPlaceholder(key) ? [] : [{ sort, text: key, index }],
    );
  const isPublic = ({ index }: Key) => /^[^=:]*public/i.test(text.slice(index, index + 200));
  const named = holdsSettings || holdsData ? matching(SETTING) : [];
  return [
    ...KEYS.flatMap(matching),
    ...named.filter((key) => holdsSettings || (LOOKS_RANDOM.test(key.text) && !isPublic(key))),
  ];
}

export function withoutKeys(text: string): string {
  return keysIn(text).reduce((rest, key) => rest.replaceAll(key.text, "[removed]"), text);
}

/** Whether a key has a word such as "example", is a phrase, or is too uniform to be random. */
function isPlaceholder(key: string): boolean {
  return (
    PLACEHOLDER.test(key.slice(0, 100)) ||
    /^([a-z]+([_-][a-z]+)+|[A-Z]+(_[A-Z]+)+)$/.test(key) ||
    new Set(key).size < 6
  );
}

function inSequence(parts: RegExp[], flags: string): RegExp {
  return new RegExp(parts.map(({ source }) => source).join(""), flags);
}
