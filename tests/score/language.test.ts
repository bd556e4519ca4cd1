import { expect, test } from "vitest";
import { languageOf } from "../../src/score/language.ts";

test.each([
  ["fix the failing test", "en"],
  ["", "en"],
  ["cart.ts", "en"],
  ['change the title to "Привет, как дела"', "en"],
  ["add Ștefan to the list of authors", "en"],
  ["repara testele", "ro"],
  ["adaugă paginare", "ro"],
  ["fix la bug-ul din checkout", "ro"],
  ["исправь login flow", "ru"],
  ["почини\n```\nthe value of this is not in the list\n```", "ru"],
])("%j is in %s", (prompt, language) => expect(languageOf(prompt)).toBe(language));
