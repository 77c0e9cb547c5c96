import fc from "fast-check";
import { expect, test } from "vitest";
import { trickyText } from "../../../../test/support/arbitrary.js";
import { editDistance } from "./edit-distance.js";

function table(a, b) {
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  a.forEach((item, i) => {
    const next = [i + 1];
    b.forEach((other, j) =>
      next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + (item === other ? 0 : 1))),
    );
    row = next;
  });
  return row[b.length];
}

const words = (text) =>
  text
    .replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu, " $& ")
    .split(/\s+/)
    .filter(Boolean);

function expectExact(a, b) {
  expect(editDistance(a, b)).toEqual({ chars: table([...a], [...b]), words: table(words(a), words(b)) });
}

test.each([
  ["👍", "👎", 1, 1],
  ["", "two words", 9, 2],
  ["查询北京天气", "查询上海天气", 2, 2],
  ["    return s", "  return s", 2, 0],
  ["web_search(queyr='x')", "web_search(query='x')", 2, 1],
])("%j to %j is %i characters and %i words", (a, b, chars, words) => {
  expect(editDistance(a, b)).toEqual({ chars, words });
});

test("distances equal the plain table for unrelated texts", () => {
  const long = fc.array(trickyText, { maxLength: 8 }).map((parts) => parts.join(""));
  fc.assert(fc.property(long, long, expectExact));
});

test("distances equal the plain table for mended, moved and extended texts", () => {
  const parts = fc.array(trickyText, { minLength: 2, maxLength: 12, size: "max" });
  const typo = fc.constantFrom("", "", "x", "👎", " y ");
  fc.assert(
    fc.property(parts, fc.infiniteStream(typo), fc.nat(12), (texts, typos, turn) => {
      expectExact(
        texts.join(""),
        texts.map((text) => typos.next().value + text).join("") + typos.next().value,
      );
      expectExact(texts.join(""), [...texts.slice(turn), ...texts.slice(0, turn)].join(""));
    }),
    { numRuns: 150 },
  );
});

test("a block that moves by half the text, at the edge of what is computed, is still found", () => {
  for (const half of [31, 32, 33, 64, 65, 127, 200]) {
    const shared = Array.from({ length: half }, (_, n) => String.fromCodePoint(0x400 + n)).join("");
    for (const extra of [-3, -1, 0, 1]) {
      expectExact("a".repeat(half + extra) + shared, shared + "b".repeat(half + 2));
      expectExact(shared + "a".repeat(half + extra), "b".repeat(half + 2) + shared);
    }
  }
});

test("a megabyte with a typo at each end is measured, and two unrelated ones are refused", () => {
  const text = Array.from({ length: 150_000 }, (_, n) => `w${n}`).join(" ");
  expect(editDistance(`a ${text} b`, `c ${text} d`)).toEqual({ chars: 2, words: 2 });
  expect(() => editDistance("a".repeat(1e6), "b".repeat(9e5))).toThrow(
    "past the limit for an exact distance",
  );
});

test("distances equal the plain table for texts long enough that most of it is passed over", () => {
  const text = (letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 500, size: "max" });
  const block = fc.oneof(text("ab "), text("abcdefghijklmnop  "), text("xyz👍"));
  fc.assert(
    fc.property(block, block, block, fc.nat(3), (first, second, shared, shape) => {
      const [a, b] = [
        [first, second],
        [first + shared, shared + second],
        [shared + first, second + shared],
        [first + shared + second, second + shared + first],
      ][shape];
      expectExact(a, b);
    }),
    { numRuns: 150 },
  );
});
