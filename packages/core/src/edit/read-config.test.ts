import { expect, test } from "vitest";
import { editOptionsFromConfig } from "./read-config.js";

const withBlock = (block) => ({
  annotation_schemes: [{ annotation_type: "trajectory_edit", name: "fix", ...block }],
});

test("no configuration gives the defaults", () => {
  expect(editOptionsFromConfig(null)).toEqual({
    stepsKey: "steps",
    stepTextKey: "action",
    editableFields: ["action"],
    showDiff: true,
    showEditDistance: true,
    allowReset: true,
    requireReasonOnEdit: false,
    editFinalAnswer: false,
    finalAnswerKey: "final_answer",
  });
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
