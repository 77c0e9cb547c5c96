import { readFileSync } from "node:fs";
import { makeProposal, parseTrace, proposalUse } from "@tracemend/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { groupCorrections } from "../api/group-corrections.js";
import { results } from "../../../../test/support/annotations.js";
import { correctedTrace, essence } from "../../../../test/support/corrected-traces.js";
import { fromLabelStudioTask } from "../read/from-task.js";
import { toLabelStudioTask } from "./to-task.js";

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

describe("on the stock page", () => {
  const steps = [{ thought: "hm", action: "run()" }, "stop()"];
  const { data } = sent(parseTrace({ task: "t", steps }), { editableFields: ["thought", "action"] });
  const read = (boxes, format_version = 2) => {
    const stored = { ...data, tracemend: { ...data.tracemend, format_version } };
    return fromLabelStudioTask({ data: stored, annotations: [{ result: results(boxes) }] })[0];
  };
  const full = { thought_0: "hm", action_0: "run()", action_1: "stop()" };

  test.each([{}, { action_1: "" }, { action_1: " " }])(
    "an empty box changes nothing, and is counted: %j",
    (box) => {
      const { edits, notes } = read({ thought_0: "hm", action_0: "run()", ...box });
      expect([edits, notes]).toEqual([[], [expect.stringContaining("left empty")]]);
    },
  );

  test.each([full, { ...full, thought_0: [] }])("a text is removed by its tick: %j", (boxes) => {
    const { edits, notes } = read({ ...boxes, text_removed_thought_0: true, reason_thought_0: "noise" });
    expect([edits, notes]).toMatchObject([[{ step: 0, field: "thought", text: "", reason: "noise" }], []]);
  });

  test("that tick beside a new text is a problem", () => {
    expect(read({ ...full, thought_0: "New.", text_removed_thought_0: true }).problem.field).toBe(
      "thought_0",
    );
  });

  test("of version 1, empty boxes delete a step only in a task of that version, where it is counted", () => {
    const boxes = { thought_0: "hm", action_0: "run()", boxes_shown: "thought action" };
    expect(read(boxes, 1)).toMatchObject({
      edits: [{ step: 1, text: "" }],
      notes: [expect.stringContaining("steps deleted by leaving their boxes empty")],
    });
    expect(read(boxes).problem).toMatchObject({ code: "emptied_step", field: "delete_1" });
    expect(read({ ...boxes, delete_1: true }).edits).toContainEqual({ op: "delete", step: 1 });
  });

  test("a result under another key than Label Studio's is a problem that names the key", () => {
    const path = new URL("../../../../test/label-studio/fixtures/textarea-key.json", import.meta.url);
    const [task] = JSON.parse(readFileSync(path, "utf8"));
    expect(fromLabelStudioTask(task)[0].problem).toMatchObject({
      field: "action_0",
      cause: `the result's value has no key "text", only "textarea".`,
      submitted: { action_0: expect.stringContaining("wc -l") },
    });
    const result = [{ from_name: "delete_1", value: { choice: ["yes"] } }];
    expect(fromLabelStudioTask({ data, annotations: [{ result }] })[0].problem.cause).toContain(
      'only "choice"',
    );
  });
});

describe("on the page of version 1, a pre-filled box with no result", () => {
  const trace = parseTrace({ task: "t", steps: [{ thought: "hm", code: "1 + 1", action: "run()" }] });
  const { data } = sent(trace, { editableFields: ["thought", "code", "action"] });
  const shownBy = (fields) => ["thought", "action", ...fields, "field_no", "final_answer"].join(" ");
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

describe("a failed run", () => {
  const refund = (cents) => ({ name: "refund", arguments: { cents } });
  const trace = parseTrace({
    task_id: 7,
    trial: 0,
    reward: 0,
    info: {
      task: {
        instruction: "You want 900 cents back.",
        actions: [{ name: "refund", kwargs: { cents: 900 } }],
      },
    },
    traj: [
      { role: "user", content: "Refund me." },
      { role: "assistant", tool_calls: [{ id: "a", type: "function", function: refund(5600) }] },
      { role: "tool", tool_call_id: "a", content: "Refunded." },
      { role: "assistant", content: "Done." },
    ],
  });

  test("has its facts as plain keys, and its goal, verdict, fault and marks on the page", () => {
    const { data } = sent(trace);
    expect(data).toMatchObject({ outcome: "failure", reward: 0, steps: 1, task_id: "7", tool: "refund" });
    expect(data.page.findings.map(({ text }) => text)).toEqual([
      "You want 900 cents back.",
      "Failed. Reward 0.",
      expect.stringContaining('refund {"cents":900} (step 1 differs'),
      expect.stringContaining("Step 1. This is not the expected call"),
    ]);
    expect(data.page.cards[0].title).toContain("changes something");
  });

  test.each([{ askOutcome: true }, { hideOutcome: true }, { askOutcome: true, light: true }])(
    "shows none of that with %j",
    (options) => {
      const task = sent(trace, options);
      expect(JSON.stringify(task)).not.toMatch(/outcome|reward|ending|fail|\b900|changes something/i);
      const [back] = fromLabelStudioTask({ ...task, annotations: [{ result: [] }] });
      expect(back.trace.source.toString()).toBe(trace.source.toString());
    },
  );
});

test("a proposal is never stored as an annotation, and what is made of it keeps its origin", () => {
  const trace = parseTrace({ task: "t", steps: ["a()"] });
  const edits = [{ op: "replace", step: 0, field: "action", original: "a()", text: "b()" }];
  const proposal = makeProposal({ trace, edits, source: "model", model: "critic", reason: "Wrong tool." });
  const task = sent(trace, { corrections: [proposal] });
  expect([task.annotations, fromLabelStudioTask(task)]).toEqual([[], []]);
  const [accepted] = fromLabelStudioTask({ ...task, annotations: task.predictions });
  expect([accepted.origin, proposalUse(accepted)]).toEqual([proposal.origin, "unchanged"]);
  const [bare] = fromLabelStudioTask({
    ...task,
    predictions: [{ ...task.predictions[0], id: 5 }],
    annotations: [{ result: results({ action_0: "c()" }), parent_prediction: 5, lead_time: 1 }],
  });
  expect([bare.origin, proposalUse(bare)]).toEqual([proposal.origin, "changed"]);
});

test("a model's correction that is given as a person's becomes a prediction, in a task and in a push", async () => {
  const trace = parseTrace({ task: "t", steps: ["a()"] });
  const edits = [{ op: "replace", step: 0, field: "action", original: "a()", text: "b()" }];
  const corrections = [{ trace, edits, annotator: "critic", author: "model" }];
  const task = sent(trace, { corrections });
  expect([task.annotations.length, task.predictions?.length]).toEqual([0, 1]);
  const [group] = (await groupCorrections({ corrections, predictions: [] })).groups.values();
  expect([group.corrections.length, group.predictions.length]).toEqual([0, 1]);
});
