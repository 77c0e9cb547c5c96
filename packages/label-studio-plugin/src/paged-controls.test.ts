import { parseTrace } from "@tracemend/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { results } from "../../../test/support/annotations.js";
import { correctedTrace, essence } from "../../../test/support/corrected-traces.js";
import { PAGED_ANSWER } from "./controls.js";
import { fromLabelStudioTask } from "./read/from-task.js";
import { resultsFor } from "./write/results.js";
import { toLabelStudioTask } from "./write/to-task.js";

const steps = Array.from({ length: 60 }, (_, at) =>
  at === 9 ? { action: "wait()" } : { thought: `think ${at}`, action: `run(${at})`, observation: "ok" },
);
const trace = parseTrace({ task: "t", steps, final_answer: "Done." });
const { data } = toLabelStudioTask(trace).toJSON();
const read = (boxes) => fromLabelStudioTask({ data, annotations: [{ result: results(boxes) }] })[0];

test("lists of step numbers say what the checkboxes of the full cards say", () => {
  const { edits, confirmed, kept } = read({
    action_0: "walk()",
    steps_deleted: "3, 5 - 6;6 8 to 8",
    steps_without_thought: "2",
    steps_still_true: "1",
    steps_kept: "2, 4, 61",
    steps_kept_with_rest: "4",
    paged_answer: "Not done.",
  });
  expect(edits.map(({ op, step, text }) => [op, step, text])).toEqual([
    ["replace", 0, "walk()"],
    ["replace", null, "Not done."],
    ...[2, 4, 5, 7].map((step) => ["delete", step, undefined]),
    ["replace", 1, ""],
  ]);
  expect(confirmed).toEqual([{ step: 0, field: "observation" }]);
  expect(kept).toEqual([{ step: 1 }, { step: 3, rest: true }, { step: null }]);
  expect(read({ steps_cut: "7" }).edits).toEqual([{ op: "cut", step: 6 }]);
  expect(read({ paged_answer_removed: true }).edits).toMatchObject([{ step: null, text: "" }]);
});

test.each([
  ["steps_deleted", "0", '"0" is neither'],
  ["steps_deleted", "3.4", '"3.4" is neither'],
  ["steps_deleted", "9-7", '"9-7" is neither'],
  ["steps_deleted", "59-999999999", "there is no step 999999999"],
  ["steps_cut", "61", "there is no step 61"],
  ["steps_still_true", "10", "step 10 has no result"],
])("%s: %s is a problem", (field, text, cause) => {
  expect(read({ [field]: text }).problem).toMatchObject({ field, cause: expect.stringContaining(cause) });
});

test("boxes with no result are untouched, though the page never showed them", () => {
  expect(read({ action_3: "walk()" }).edits).toMatchObject([{ step: 3, text: "walk()" }]);
});

test("any correction comes back the same from the controls of a long trace", () => {
  fc.assert(
    fc.property(correctedTrace, (made) => {
      const task = toLabelStudioTask(made.trace, made.options).toJSON();
      const result = resultsFor(made.trace, made, { has: () => true });
      expect(result.map(({ from_name }) => from_name).join()).not.toMatch(/(^|,)(delete|cut|kept_turn)_\d/);
      expect(fromLabelStudioTask({ ...task, annotations: [{ result }] }).map(essence)).toEqual([
        essence(made),
      ]);
    }),
  );
});

test("a pushed correction stands in that page's own controls", () => {
  const edits = [
    { op: "delete", step: 4 },
    { op: "delete", step: 11 },
    { op: "replace", step: null, field: "final_answer", original: "Done.", text: "No." },
  ];
  const [{ result }] = toLabelStudioTask(trace, { corrections: [{ edits }] }).toJSON().annotations;
  expect(result.slice(1).map(({ from_name, to_name, value }) => [from_name, to_name, value.text])).toEqual([
    [PAGED_ANSWER, "task", ["No."]],
    ["steps_deleted", "task", ["5, 12"]],
  ]);
});
