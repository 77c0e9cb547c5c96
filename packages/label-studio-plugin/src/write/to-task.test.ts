import { parseTrace } from "@tracemend/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { results } from "../../../../test/support/annotations.js";
import { correctedTrace, essence } from "../../../../test/support/corrected-traces.js";
import { fromLabelStudioTask, labelingConfig, toLabelStudioTask } from "../index.js";

/** As a server does, it reads the task into plain values, which rounds numbers and reorders keys. */
const sent = (trace, options) => JSON.parse(toLabelStudioTask(trace, options).toString());

test("a trace and its correction come back the same, from a full task and a light one", () => {
  fc.assert(
    fc.property(correctedTrace, fc.boolean(), (made, light) => {
      const task = sent(made.trace, { ...made.options, light, corrections: [made] });
      expect(fromLabelStudioTask(task).map(essence)).toEqual([essence(made)]);
    }),
  );
});

test("no text in a task has a NUL or half a surrogate pair, which a server cannot store", () => {
  fc.assert(
    fc.property(correctedTrace, (made) => {
      JSON.stringify(sent(made.trace, { ...made.options, corrections: [made] }), (_, value) => {
        if (typeof value === "string") expect(value).not.toMatch(/\0|\p{Cs}/u);
        return value;
      });
    }),
  );
});

test("a correction that does not fit its trace is refused", () => {
  const corrections = [{ edits: [{ op: "delete", step: 3 }] }];
  expect(() => sent(parseTrace({ task: "t", steps: ["a"] }), { corrections })).toThrow("there is no step 3");
});

test("predictions hold the same results as annotations, and are not exported", () => {
  const changes = { annotator: "judge", edits: [{ op: "delete", step: 0 }] };
  const task = sent(parseTrace({ task: "t", steps: ["a"] }), {
    corrections: [changes],
    predictions: [changes],
  });
  expect(task.predictions).toEqual([{ model_version: "judge", result: task.annotations[0].result }]);
  expect(fromLabelStudioTask({ ...task, annotations: [] })).toEqual([]);
});

describe("a pre-filled box with no result", () => {
  const trace = parseTrace({ task: "t", steps: [{ thought: "hm", code: "1 + 1", action: "run()" }] });
  const { data } = sent(trace, { editableFields: ["thought", "code", "action"] });
  const shownBy = (editableFields) =>
    /name="boxes_shown".* value="(.*?)"/.exec(labelingConfig({ editableFields }))![1];
  const emptied = (texts) => {
    const result = Object.entries(texts).map(([from_name, text]) => ({ from_name, value: { text: [text] } }));
    return fromLabelStudioTask({ data, annotations: [{ result }] })[0].edits.map(({ field }) => field);
  };

  test("was emptied if the page showed it", () => {
    expect(emptied({ action_0: "run()", boxes_shown: shownBy(["code"]) })).toEqual(["thought", "code"]);
  });

  test("is unchanged if the project's config has no such box", () => {
    expect(emptied({ thought_0: "hm", action_0: "run()", boxes_shown: shownBy(["action"]) })).toEqual([]);
  });

  test.each([
    ["is a problem", {}, "thought_0"],
    ["is meant, if the tick follows it", { restored_on_purpose: true }, undefined],
    ["does not matter in a deleted step", { delete_0: true }, undefined],
  ])("and its original after an Update %s", (_, more, field) => {
    const result = results({ action_0: "run()", boxes_shown: shownBy([]), thought_0: "hm", ...more });
    expect(fromLabelStudioTask({ data, annotations: [{ result }] })[0].problem?.field).toBe(field);
  });

  test("is unchanged if nothing shows that the page was drawn", () => {
    expect([emptied({}), emptied({ action_0: "run()" })]).toEqual([[], []]);
  });
});
