import { constants, existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { canAccess, readText } from "../files.ts";
import { secretsInEnvironment } from "./values.ts";

const ENVIRONMENT_FILE = /^\.env(?:$|\.(?!.*(?:example|sample|template|dist)))|^\.dev\.vars$/;

/** The secrets in a folder's `.env` files, which its tests may load and then print. */
export function secretsInEnvironmentFiles(folder: string): string[] {
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => ENVIRONMENT_FILE.test(name))
    .map((name) => join(folder, name))
    .filter((path) => canAccess(path, constants.R_OK) && statSync(path).isFile())
    .flatMap((path) => secretsInEnvironment(parseEnv(readText(path) ?? "")));
}
