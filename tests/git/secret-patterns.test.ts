import { generateKeyPairSync } from "node:crypto";
import { expect, test } from "vitest";
import { isSecretFile, keysIn, withoutKeys } from "../../src/git/secret-patterns.ts";

// Keys are put together here, so that this file holds none.
const RANDOM = "q7Lm2Zt9Xc4Vb8Nw1Ks6Hd3Jf5Gy0PrTu9Ea4Wi2";
const pem = String(
  generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" }),
);

test.for([
  ".env",
  "api/.env.local",
  ".env.production",
  "prod.env",
  ".ssh/id_rsa",
  "cert.p12",
  ".netrc",
])("%s is a secret by its name", (path) => expect(isSecretFile(path)).toBe(true));

test.for([
  ".env.example",
  ".env.vault",
  ".env.local.sample",
  "example.env",
  ".env.d.ts",
  "env.js",
  "id_rsa.pub",
  ".envrc",
  "ca.pem",
])("%s is not", (path) => expect(isSecretFile(path)).toBe(false));

test.for([
  ["a private key", pem],
  ["a private key", JSON.stringify({ private_key: pem })],
  ["an AWS key", `id = "AKIA${RANDOM.slice(0, 16).toUpperCase()}"`],
  ["a GitHub token", `ghp_${RANDOM}`],
  ["an Anthropic or OpenAI key", `sk-ant-api03-${RANDOM}`],
  ["a Stripe key", `sk_live_${RANDOM}`],
])("%s is found (%#)", ([sort, text = ""]) =>
  expect(keysIn(text).map((key) => key.sort)).toEqual([sort]),
);

test.for([
  "AKIAIOSFODNN7EXAMPLE",
  `ghp_${"x".repeat(36)}`,
  "sk-ant-api03-put-the-key-of-the-account-right-here",
  'pem.startsWith("-----BEGIN PRIVATE KEY-----")',
  "-----BEGIN PRIVATE KEY-----\n...\n-----END PRIVATE KEY-----",
  `"integrity": "sha512-${RANDOM}"`,
  `const token = "${RANDOM}";`,
])("no key is found in %j", (text) => expect(keysIn(text)).toEqual([]));

test.for([
  [`//registry.example/:_authToken=${RANDOM}`, 1],
  ["//registry.example/:_authToken=$NPM_TOKEN_OF_THE_USER", 0],
  ["API_KEY=your-api-key-goes-here", 0],
  ["TOKEN_URL=https://login.test/oauth2", 0],
] as const)("in a file of settings, %s holds %i", ([text, count]) => {
  expect(keysIn(text, ".npmrc")).toHaveLength(count);
});

test("a key is taken out of a message", () => {
  expect(withoutKeys(`Uses ghp_${RANDOM} now`)).toBe("Uses ghp_[removed] now");
});

test.for([
  [".streamlit/secrets.toml", `db_password = "${RANDOM}"`, 1],
  ["config/app.yaml", `db:\n  password: ${RANDOM}`, 1],
  ["credentials.json", `{ "api_key": "${RANDOM}" }`, 1],
  ["terraform.tfvars", `token = "${RANDOM}"`, 1],
  ["secrets.yaml", `password: Ab1/${RANDOM}`, 1],
  ["values.yaml", "existingSecret: k8s-s3-credentials\ntlsSecret: oauth2-proxy-tls-v2", 0],
  ["chain.json", `{ "token": "0x${"A0b8c5d7".repeat(5)}" }`, 0],
  ["app.json", '{ "publicKeyToken": "b77a5c561934e089" }', 0],
  ["secrets.example.yaml", `password: ${RANDOM}`, 0],
  ["test/fixtures/login.json", `{ "token": "${RANDOM}" }`, 0],
  ["locales/de.json", '{ "forgotPassword": "Passwortzurücksetzen" }', 0],
  ["package-lock.json", '{ "jsonwebtoken": "npm:jsonwebtoken@9.0.0-rc1.a2" }', 0],
])("a data file %s with %j holds %i secrets", ([path, text, count]) => {
  expect(keysIn(text, path)).toHaveLength(count);
});
