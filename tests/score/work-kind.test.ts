import { expect, test } from "vitest";
import { kindOfWork } from "../../src/score/work-kind.ts";

test.each([
  ["fix the login and add a test", "bug"],
  ["the build is broken", "bug"],
  ["make the tests pass", "bug"],
  ["TypeError: x is not a function", "bug"],
  ["repară coșul", "bug"],
  ["не работает поиск", "bug"],
  ["please add a bug report form", "feature"],
  ["adauga paginare", "feature"],
  ["нужно реализовать экспорт", "feature"],
  ["split server.js into modules", "refactor"],
  ["fă un refactor la coș", "refactor"],
  ["отрефактори корзину", "refactor"],
  ["upgrade React", "other"],
])("%j is %s", (task, kind) => expect(kindOfWork(task)).toBe(kind));
