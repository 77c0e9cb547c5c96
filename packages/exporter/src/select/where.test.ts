import { LEFT_OUT, parseTrace } from "@tracemend/core";
import { expect, test } from "vitest";
import { weather } from "../../../../test/support/annotations.js";
import { Where } from "./where.js";

const [a, b] = ["a", "b"].map((id) => parseTrace({ ...weather, id }));
const votes = ["ana", "ben"].map((annotator) => ({ annotator, choice: "a" }));
const voted = { kind: "comparison", a, b, criterion: "style", votes };
const filtered = { kind: "left_out", reason: LEFT_OUT.filtered };

test.each([
  ["annotator=ana", [{ ...voted, votes: [votes[0]] }, filtered]],
  ["-annotator=ana", [{ ...voted, votes: [votes[1]] }, filtered]],
  ["id=a,b", [voted]],
  ["id=a", [filtered, filtered]],
])("%s is asked of each vote, and of both runs", (filter, expected) => {
  expect(new Where(filter).take(voted)).toEqual(expected);
});

test("a pair from an edit is the work of the one who made it", () => {
  const pair = { ...voted, votes: [], negative: { source: "corruption", annotator: "ana" } };
  expect(new Where("annotator=ana status=edited").take(pair)).toEqual([pair]);
  expect(new Where("-annotator=ana").take(pair)).toEqual([filtered]);
});
