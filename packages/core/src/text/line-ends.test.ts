import fc from "fast-check";
import { expect, test } from "vitest";
import { restoreLineEnds, withLf } from "./line-ends.js";

test.each([
  [
    "@echo off\r\npython totl.py\r\npause",
    "@echo off\npython total.py\npause\nexit",
    "@echo off\r\npython total.py\r\npause\r\nexit",
  ],
  ["a\r\nb\nc\r\n50%\rdone", "a\nB\nc\n50%\ndone", "a\r\nB\nc\r\n50%\rdone"],
  ["a\nb", "a\nc", "a\nc"],
])("%j edited to %j keeps its line ends", (original, edited, expected) => {
  expect(restoreLineEnds(original, edited)).toBe(expected);
});

test("restoring changes nothing but line ends", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", "\n", "\r", "\r\n") });
  fc.assert(
    fc.property(
      text,
      text.map(withLf),
      (original, edited) => withLf(restoreLineEnds(original, edited)) === edited,
    ),
  );
});
