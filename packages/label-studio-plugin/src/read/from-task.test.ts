import { revise } from "@tracemend/core";
import { describe, expect, test } from "vitest";
import { annotation, task, weather } from "../../../../test/support/annotations.js";
import { fromLabelStudioTask } from "./from-task.js";

const read = (boxes, more = {}, data = weather) =>
  fromLabelStudioTask(task(data, annotation(boxes, more)))[0];
const outcomes = (...annotations) =>
  fromLabelStudioTask(task(weather, ...annotations)).map((one) => one.reason ?? one.review ?? one.kind);
const fix = { final_answer: "Sunny." };

describe("boxes", () => {
  test.each([
    ["its original", { thought_0: "Look it up." }, []],
    ["the original beside a new text", { thought_0: ["Search.", "Look it up."] }, ["Search."]],
    ["one new text twice", { thought_0: ["Search.", "Search."] }, ["Search."]],
    ["an empty entry", { thought_0: "" }, [""]],
    ["an empty entry beside a new text", { thought_0: ["", "Search."] }, ["Search."]],
    ["an empty observation", { observation_0: "" }, []],
    ["an empty observation, among changes only", { observation_0: "", changes_only: true }, []],
    ["a space for an observation, among changes only", { observation_0: " ", changes_only: true }, [""]],
    ["other indentation", { action_1: "  open(0)" }, ["  open(0)"]],
  ])("a box with %s", (_, boxes, texts) => {
    expect(read(boxes).edits.map(({ text }) => text)).toEqual(texts);
  });

  test("line ends and the layout of JSON are no edit", () => {
    const data = { ...weather, steps: [{ thought: "a\r\nb", action: { tool: "x", args: { n: 1 } } }] };
    expect(read({ thought_0: "a\nb", action_0: '{"args": {"n": 1}, "tool": "x"}' }, {}, data).edits).toEqual(
      [],
    );
  });

  test("each annotator's text reaches the trace in one spelling, whatever the others typed in that box", () => {
    const data = { ...weather, steps: [{ thought: "Look.", action: "a\r\nb" }] };
    const typed = ['a "/" é', "a\nc", "\u0001", "a\tb"];
    const work = typed.map((text, at) =>
      annotation({ thought_0: text, action_0: text }, { completed_by: at }),
    );
    for (const order of [work, work.toReversed(), ...work.map((one) => [one])]) {
      const json = JSON.stringify(task(data, ...order));
      for (const spelt of [json, json.replaceAll("é", "\\u00e9").replaceAll("/", "\\/")]) {
        for (const { trace, edits, annotator } of fromLabelStudioTask(spelt)) {
          const text = typed[annotator];
          expect(revise(trace, edits).revision.steps[0].step.plain.toString()).toBe(
            JSON.stringify({ thought: text, action: text.replace("\n", "\r\n") }),
          );
        }
      }
    }
  });

  test("two new texts in a box are a problem that keeps both", () => {
    expect(read({ action_0: ["a()", "b()"] }).problem).toMatchObject({
      field: "action_0",
      traceId: "t1",
      submitted: { action_0: "a()\nb()" },
    });
  });

  test("a box that comes as two results is read as one", () => {
    const result = ["Look it up.", "Search."].map((text) => ({
      from_name: "thought_0",
      value: { text: [text] },
    }));
    expect(read({}, { result }).edits).toMatchObject([{ text: "Search." }]);
  });

  test("a label on a span is not a box", () => {
    const span = { from_name: "thought_0", value: { text: "Look", start: 0, end: 4, labels: ["x"] } };
    expect(read({}, { result: [span, ...annotation(fix).result] }).edits).toMatchObject([{ step: null }]);
  });

  test("a box for a step that is not there is a problem", () => {
    expect(read({ action_7: "x" }).problem.cause).toContain("no step 7");
  });

  test("a box with no result beside one that has a result is kept, and counted", () => {
    expect(read({ thought_0: "Look it up." })).toMatchObject({
      edits: [],
      notes: [expect.stringContaining("no result")],
    });
  });

  test("text in a box that is no field is counted, and alone it is a problem", () => {
    expect(read({ ...fix, comment: "Hm." }).notes).toEqual([expect.stringContaining('"comment"')]);
    expect(read({ comment: "Hm." }).problem.cause).toContain("Found: comment");
  });

  test("reasons, marks, insertions, deletions and cuts", () => {
    const boxes = {
      action_0: "a()",
      reason_action_0: "Typo",
      still_true_0: true,
      delete_1: true,
      cut_1: true,
    };
    expect(read({ ...boxes, insert_1: ["b()", '{"thought":"Hm."}', '{"tool":"c"}'] })).toMatchObject({
      confirmed: [{ step: 0, field: "observation" }],
      edits: [
        { op: "replace", step: 0, original: "search(queyr='Lisbon')", reason: "Typo" },
        { op: "delete", step: 1 },
        { op: "cut", step: 1 },
        { op: "insert", text: '{"action":"b()"}' },
        { op: "insert", text: '{"thought":"Hm."}' },
        { op: "insert", text: '{"action":{"tool":"c"}}' },
      ],
    });
  });
});

describe("outcomes", () => {
  const review = (id, accepted, more = {}) => ({ id, accepted, ...more });

  test.each([
    [{ was_cancelled: true }, "cancelled"],
    [{ ground_truth: true }, "ground_truth"],
    [{ ground_truth: true, lead_time: null }, "correction"],
    [{ last_action: "accepted" }, "accepted"],
    [{ last_action: "fixed_and_accepted", reviews: [review(1, false)] }, "fixed"],
    [{ last_action: "rejected", ground_truth: true }, "rejected in review"],
    [{ reviews: [review(2, false), review(1, true)] }, "rejected in review"],
    [{ reviews: [review(1, false), review(2, true)] }, "accepted"],
    [{ reviews: [review(1, true, { fixed_annotation_history: 9 })] }, "fixed"],
    [{ last_action: "updated", reviews: [review(1, false)] }, "rejected in review"],
    [{ last_action: "updated", reviews: [review(1, true)] }, "correction"],
    [{ last_action: "deleted_review", reviews: [] }, "correction"],
    [{ last_action: "updated", reviews: [4] }, "problem"],
    [{ parent_prediction: 3, lead_time: null, updated_by: null }, "prediction that nobody submitted"],
    [{ parent_prediction: 3, lead_time: null, last_action: "accepted" }, "accepted"],
    [{ parent_annotation: 3, lead_time: null, updated_by: null }, "copied from another task"],
    [{ parent_annotation: 3 }, "correction"],
  ])("%j ends as %s", (more, outcome) => {
    expect(outcomes(annotation(fix, more))).toEqual([outcome]);
  });

  test("work on a task that counts a rejection, and lists no reviews, is a problem unless its own state is clear", () => {
    const work = ["updated", null, "submitted", "accepted"].map((last_action, completed_by) =>
      annotation(fix, { last_action, completed_by }),
    );
    const kinds = (reviews_rejected) =>
      fromLabelStudioTask({ ...task(weather, ...work), reviews_rejected }).map(({ kind }) => kind);
    expect(kinds(1)).toEqual(["problem", "problem", "correction", "correction"]);
    expect(kinds(0)).not.toContain("problem");
  });

  test("a person's last word counts, but a skip is none", () => {
    const [first, second] = [annotation(fix), annotation({})];
    const others = [annotation(fix, { completed_by: 2 }), annotation({}, { was_cancelled: true })];
    expect(outcomes(second, first, ...others)).toEqual([
      "correction",
      "superseded",
      "correction",
      "cancelled",
    ]);
  });

  test("drafts and predictions give nothing", () => {
    const work = [annotation(fix)];
    expect(fromLabelStudioTask({ ...task(weather), drafts: work, predictions: work })).toEqual([]);
  });

  test("an annotation submitted from a prediction names it", () => {
    const predictions = [2, 3].map((id) => ({ id, model_version: `m${id}` }));
    const [reading] = fromLabelStudioTask({
      ...task(weather, annotation(fix, { parent_prediction: 3 })),
      predictions,
    });
    expect(reading.origin).toEqual({ prediction: "3", model: "m3" });
  });
});

test("an annotator is an id or a pseudonym, unless addresses are asked for", () => {
  const name = (completed_by, emails = false) =>
    fromLabelStudioTask(task(weather, annotation(fix, { completed_by })), { emails })[0].annotator;
  const user = { id: 4, email: "a@example.com" };
  expect([name(4), name(user), name(null)]).toEqual(["4", "4", "unknown"]);
  expect(name("A@example.com")).toMatch(/^user-[\da-f]{8}$/);
  expect(name("A@example.com")).toBe(name({ email: user.email }));
  expect([name(user, true), name(4, true)]).toEqual([user.email, "4"]);
});
