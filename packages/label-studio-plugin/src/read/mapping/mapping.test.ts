import { Json } from "@tracemend/core";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { annotation, task, weather } from "../../../../../test/support/annotations.js";
import { fromLabelStudioTask } from "../from-task.js";
import { LabelStudioReader } from "../reader.js";
import { labelStudioMapping, mappingFromConfig } from "./mapping.js";

const pair = { prompt: "Capital of Peru?", response: "It is Paris." };
const simple = { data: { task: "prompt", final_answer: "response" }, controls: { better: "final_answer" } };
const read = (section, data, boxes) =>
  fromLabelStudioTask(task(data, annotation(boxes)), { mapping: labelStudioMapping(section) })[0];

function unmapped(data, boxes, options = {}) {
  const reader = new LabelStudioReader(options);
  for (const one of boxes) reader.read(Json.from(task(data, annotation(one))));
  return reader.unmapped();
}

test("the response is the final answer, and an empty box leaves it", () => {
  const { trace, edits } = read(simple, pair, { better: "It is Lima." });
  expect([trace.task.text, trace.steps]).toEqual([pair.prompt, []]);
  expect(edits).toMatchObject([{ step: null, original: pair.response, text: "It is Lima." }]);
  for (const boxes of [{}, { better: " " }, { rating: true }, { comment: "Fine." }])
    expect(read(simple, pair, boxes).edits).toEqual([]);
  expect(read({ ...simple, prefilled: true }, pair, { better: "" }).edits).toMatchObject([{ text: "" }]);
});

test("paths lead into objects, lists and JSON text, and names may count from 1", () => {
  const data = {
    "a.b": "x",
    run: { turns: JSON.stringify(weather.steps) },
    asked: [{ text: "Weather?" }],
    team: "red",
  };
  const paths = {
    id: "a.b",
    task: "$asked[0].text",
    steps: "run.turns",
    final_answer: "run.end?",
    keep: ["team"],
  };
  const controls = { "fix ({index})": "action", "{{idx}}_why": "reason_action", "drop{index}": "delete" };
  const section = { data: paths, controls, first_index: 1 };
  const { trace, edits } = read(section, data, { "fix (1)": "a()", "1_why": "Typo", drop2: true });
  expect(trace.source.toJSON()).toEqual({ id: "x", task: "Weather?", steps: weather.steps, team: "red" });
  expect(edits).toMatchObject([
    { step: 0, field: "action", reason: "Typo" },
    { op: "delete", step: 1 },
  ]);
  expect(read(section, data, { "fix (0)": "a()" }).problem.cause).toContain("counts steps from 1");
});

test("a reply beside a chat is its final answer", () => {
  const section = { ...simple, data: { messages: "chat", final_answer: "reply" } };
  const data = { chat: [{ role: "user", content: "Hi" }], reply: "Go away." };
  expect(read(section, data, { better: "Hello." }).edits).toMatchObject([{ original: "Go away." }]);
});

test("a path that leads nowhere is a problem that suggests a key", () => {
  const section = { ...simple, data: { task: "prompt", final_answer: "respnse" } };
  expect(read(section, pair, { better: "x" }).problem.remedy).toBe('Did you mean "response"?');
});

test("a field that no step has is a problem, so that no edit is dropped", () => {
  const controls = { "a{index}": "action", "t{index}": "thougt" };
  expect(read({ controls }, weather, { a0: "a()", t0: "Go." }).problem.remedy).toBe(
    'Did you mean "thought"?',
  );
});

test("a choice deletes a step only if the mapping says which", () => {
  const chosen = (meaning, choice) => {
    const result = [{ from_name: "use0", value: { choices: [choice] } }];
    const mapping = labelStudioMapping({ controls: { "use{index}": meaning } });
    return fromLabelStudioTask(task(weather, annotation({}, { result })), { mapping })[0];
  };
  expect(chosen("delete", "Keep").problem.remedy).toContain("delete if <choice>");
  expect(chosen("delete if Drop", "Keep").edits).toEqual([]);
  expect(chosen("delete if Drop", "Drop").edits).toEqual([{ op: "delete", step: 0 }]);
});

test("a mapping that matches no box at all is found out", () => {
  const mapping = labelStudioMapping(simple);
  expect(unmapped(pair, [{ beter: "x" }], { mapping }).message).toContain("Found: beter");
  expect(unmapped(pair, [{ comment: "x" }, { better: "y" }], { mapping })).toBeUndefined();
});

test.each([
  [{ labelstudio: {} }, 'Did you mean "label_studio"?'],
  [{ label_studio: { control: {} } }, 'Did you mean "controls"?'],
  [{ label_studio: { data: { finalanswer: "x" } } }, 'Did you mean "final_answer"?'],
  [{ label_studio: { controls: { x: "final_anser" } } }, 'Did you mean "final_answer"?'],
  [{ label_studio: { controls: { x: "action" } } }, "action_0"],
  [{ label_studio: { controls: { "x{index}": "final_answer" } } }, "stands for many"],
  [{ label_studio: { controls: { "x{n}": "action" } } }, "one placeholder"],
  [{ label_studio: { data: { task: "x" } } }, "it needs"],
  [{ label_studio: { data: { trace: "x", task: "y" } } }, "cannot stand beside"],
])("%j is refused", (config, message) => {
  expect(() => mappingFromConfig(config)).toThrow(message);
});

describe("the suggested mapping reads the annotations that it was drawn from", () => {
  const turns = [{ reasoning: "Look it up.", tool_call: "search(queyr=1)", result: "Error" }];
  test.each([
    [
      "a prompt and a response",
      pair,
      { why: "Wrong", "# corrected": "No." },
      { text: "No.", reason: "Wrong" },
    ],
    ["tracemend's box on other data", pair, { final_answer: "Lima." }, { text: "Lima." }],
    [
      "a plain trace",
      weather,
      { a_0: "Look it up.", b_0: "search(query='Lisbon')" },
      { step: 0, field: "action" },
    ],
    ["a nested trace", { run: weather }, { fixed_answer: "Sunny." }, { original: "Rainy." }],
    [
      "steps counted from 1",
      { goal: "Find it", log: { turns } },
      { "1-fix": "search(query=1)" },
      { step: 0, field: "tool_call" },
    ],
    [
      "a chat",
      { chat: [{ role: "user", content: "Hi" }], reply: "Bye." },
      { rewrite: "Hello." },
      { original: "Bye." },
    ],
  ])("%s", (_, data, boxes, edit) => {
    const { label_studio: section } = parse(unmapped(data, [boxes]).mapping);
    expect(read(section, data, boxes).edits).toMatchObject([edit]);
  });
});
