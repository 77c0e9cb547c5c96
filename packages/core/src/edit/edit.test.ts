import fc from "fast-check";
import { expect, test } from "vitest";
import { editSchema, isUsualReplace } from "./edit.js";

test("the quick yes is never given to an edit that the schema refuses", () => {
  const usual = { op: "replace", step: 0, field: "action", original: "a", text: "b" };
  const key = fc.constantFrom(...Object.keys(usual), "reason", "confidence", "other");
  const value = fc.constantFrom(undefined, null, -1, 1.5, 3, 2 ** 60, "", "cut", {});
  expect([usual, { ...usual, step: null, reason: "typo" }].map(isUsualReplace)).toEqual([true, true]);
  fc.assert(
    fc.property(fc.dictionary(key, value, { maxKeys: 2 }), (changes) => {
      const edit = { ...usual, ...changes };
      expect(!isUsualReplace(edit) || editSchema.safeParse(edit).success).toBe(true);
    }),
    { numRuns: 1000 },
  );
});
