import fc from "fast-check";
import { expect, test } from "vitest";
import { trickyText } from "../../../../test/support/arbitrary.js";
import { diffText } from "./diff-text.js";

const shown = (a, b) =>
  diffText(a, b)
    .map(({ op, text }) => (op === "equal" ? text : op === "insert" ? `[+${text}]` : `[-${text}]`))
    .join("");

function expectLaws(a, b) {
  const pieces = diffText(a, b);
  for (const [text, skipped] of [
    [a, "insert"],
    [b, "delete"],
  ]) {
    const parts = pieces.filter(({ op }) => op !== skipped).map((piece) => piece.text);
    expect(parts.join("")).toBe(text);
    const segments = new Intl.Segmenter().segment(text);
    let at = 0;
    for (const part of parts) {
      expect(segments.containing(at).index).toBe(at);
      at += part.length;
    }
  }
}

test.each([
  ["web_search(queyr='x')", "web_search(query='x')", "web_search(que[-y]r[+y]='x')"],
  ["    s += x\n        return s", "    s += x\n    return s", "    s += x\n    [-    ]return s"],
  ["take the first train", "take the second train", "take the [-first][+second] train"],
  ["शहरों की दुरी", "शहरों की दूरी", "शहरों की [-दु][+दू]री"],
  ["ok 👨‍👩‍👧", "ok 👨‍👩‍👦", "ok [-👨‍👩‍👧][+👨‍👩‍👦]"],
  ["查询北京天气", "查询上海天气", "查询[-北京][+上海]天气"],
  ["same", "same", "same"],
])("%j to %j", (a, b, expected) => {
  expect(shown(a, b)).toBe(expected);
});

test("the pieces join to both texts and never cut a grapheme", () => {
  const text = fc
    .tuple(trickyText, fc.constantFrom("", "\r", "\r\n", "\u200d", "\u0301", "🇮"))
    .map((p) => p.join(""));
  fc.assert(
    fc.property(text, text, text, text, (head, a, b, tail) => expectLaws(head + a + tail, head + b + tail)),
  );
});

test("that holds past the segmenter's window", () => {
  for (const unit of ["🇮🇳", "👨‍👩‍👧", "ल्ली", `e${"\u0301".repeat(300)}`]) {
    expectLaws(`é${unit.repeat(70)}天`, `${unit.repeat(35)}気${unit.repeat(35)}`);
  }
});

test("a long text with many changes falls back to lines, and then to a plain replacement", () => {
  const lines = (word) =>
    Array.from({ length: 100 }, (_, n) => `keep ${n}\n${word} ${word} ${word} ${n}\n`).join("");
  expectLaws(lines("old"), lines("new"));
  expect(shown(lines("old"), lines("new"))).toContain("keep 50\n[-old][+new] [-old][+new]");
  const noise = (seed) => Array.from({ length: 5000 }, (_, n) => `${seed}${n}`).join("\n");
  expect(diffText(noise("a"), noise("b")).map(({ op }) => op)).toEqual(["delete", "insert"]);
});
