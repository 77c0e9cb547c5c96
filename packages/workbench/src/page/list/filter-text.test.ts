import { expect, test } from "vitest";
import { conditionFor, splitGroup, typedAt, withCondition } from "./filter-text.js";

test.each([
  ["", "tool=a"],
  ['steps > 3 "two  words"', 'steps > 3 "two  words" tool=a'],
  ["tool=a steps>3", "tool=a steps>3"],
  ["not tool=a", "not tool=a tool=a"],
  ["tool=b OR tool=c", "(tool=b OR tool=c) tool=a"],
  ['(x or y) "this or that"', '(x or y) "this or that" tool=a'],
])("a click narrows %j to %j", (text, narrowed) => {
  expect(withCondition(text, "tool=a")).toBe(narrowed);
});

test.each([
  ["steps>3 tool=a model=m", { rest: "steps>3 model=m", term: "tool=a" }],
  [conditionFor("tool", 'a, "b"'), { rest: "", term: 'tool="a, ""b"""' }],
  [conditionFor("tool", null), { rest: "", term: "-tool=*" }],
  ...["tool=a or x", "not tool=a", "x and tool=a", "(x tool=a y)", "tool=a, b", '"x tool=a y"', "tool=*"].map(
    (text) => [text, { rest: text }],
  ),
])("the group that %j picks is taken out only if the rest keeps its meaning", (text, split) => {
  expect(splitGroup(text, "tool")).toEqual(split);
});

test.each([
  ["", { prefix: "", start: 0 }],
  ["x (-out", { prefix: "out", start: 4 }],
  ["Tool!=", { key: "tool", prefix: "", start: 6 }],
  ['tool="a b",ca', { key: "tool", prefix: "ca", start: 11 }],
  ['file="my r', { key: "file", prefix: "my r", start: 5 }],
  ['"says tool=a', undefined],
  ['"two wor', undefined],
])("what is typed at the end of %j", (text, typed) => {
  expect(typedAt(text, text.length)).toEqual(typed);
});
