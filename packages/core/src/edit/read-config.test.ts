import { expect, test } from "vitest";
import { editOptions, hidesOutcome } from "./options.js";
import { editOptionsFromConfig } from "./read-config.js";

const withBlock = (block) => ({
  annotation_schemes: [{ annotation_type: "trajectory_edit", name: "fix", ...block }],
});

test("no configuration gives the defaults", () => {
  expect(editOptionsFromConfig(null)).toEqual({
    stepsKey: "steps",
    stepTextKey: "action",
    editableFields: ["action"],
    editAll: true,
    showDiff: true,
    showEditDistance: true,
    allowReset: true,
    requireReasonOnEdit: false,
    editFinalAnswer: false,
    finalAnswerKey: "final_answer",
  });
});

test.each([
  ["a file with no scheme", editOptionsFromConfig({ privacy: {} }), true],
  ["options that name no field", editOptions({ stepLabels: true }), true],
  ["a scheme that asks for it", editOptionsFromConfig(withBlock({ edit_all: true })), true],
  ["a scheme that names no field", editOptionsFromConfig(withBlock({})), undefined],
  ["named fields", editOptions({ editableFields: ["action"] }), undefined],
  ["a word on the final answer", editOptions({ editFinalAnswer: false }), undefined],
])("whether all can be edited under %s is settled once", (_, options, editAll) => {
  expect(options.editAll).toBe(editAll);
  expect(editOptions(JSON.parse(JSON.stringify(options)))).toEqual(options);
});

test("the outcome is hidden on request, and from those who are asked for it", () => {
  const blocks = [
    {},
    { hide_outcome: true },
    { ask_outcome: true },
    { ask_outcome: true, hide_outcome: false },
  ];
  const hidden = blocks.map((block) => hidesOutcome(editOptionsFromConfig(withBlock(block))));
  expect(hidden).toEqual([false, true, true, false]);
});

test("the block is found among Potato's other schemes and keys", () => {
  const config = withBlock({ step_text_key: "command", label_requirement: { required: true } });
  config.annotation_schemes.unshift({ annotation_type: "radio", labels: ["a"] });
  expect(
    editOptionsFromConfig({ ...config, port: 8000, item_properties: { text_key: "goal" } }),
  ).toMatchObject({
    stepTextKey: "command",
    editableFields: ["command"],
    taskKey: "goal",
  });
});

test.each([
  [withBlock({ editable_feilds: [] }), 'Did you mean "editable_fields"?'],
  [withBlock({ editFinalAnswer: true }), 'Did you mean "edit_final_answer"?'],
  [withBlock({ require_reason: true }), 'Did you mean "require_reason_on_edit"?'],
  [withBlock({ show_diff: "maybe" }), "show_diff: Invalid input: expected boolean"],
  [withBlock({ annotation_type: "trajectory-edit" }), "there are 0 trajectory_edit schemes"],
  [{ annotation_scheme: [] }, 'Did you mean "annotation_schemes"?'],
  [{ steps_key: "turns" }, "stands outside any scheme"],
])("%j is refused", (config, message) => {
  expect(() => editOptionsFromConfig(config)).toThrow(message);
});

test.each([
  [{ step_labels: ["valid", "allowed"] }, "step_labels: expected true, false or a list of valid, reachable"],
  [{ step_label: true }, 'Did you mean "step_labels"?'],
  [{ criteria: ["$tone"] }, "criteria: a name has letters and digits"],
  [{ intent: "corupt" }, '"repair"|"corrupt"'],
])("the label options %j are refused", (options, words) => {
  const scheme = { annotation_type: "trajectory_edit", ...options };
  expect(() => editOptionsFromConfig({ annotation_schemes: [scheme] })).toThrow(words);
});
