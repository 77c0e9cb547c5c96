import { type Edit, type Labels, STEP_AXES, tidyLabels, type Trace } from "@tracemend/core";
import { EDIT_MARKS, editMarkName, OUTCOME, stepLabelName } from "../label-controls.js";

/** The choices that hold these labels, by control. `byControl` has the edits under the names of their boxes. */
export function labelChoices(
  trace: Trace,
  labels: Labels | undefined,
  byControl: ReadonlyMap<string, readonly Edit[]>,
): Map<string, string[]> {
  const choices = new Map<string, string[]>();
  for (const [box, edits] of byControl) {
    for (const [mark] of EDIT_MARKS) {
      const given = edits.map((edit) => String(edit[mark] ?? ""));
      if (given.some(Boolean))
        choices.set(editMarkName(mark, box), new Set(given).size > 1 ? given : [given[0]!]);
    }
  }
  for (const label of tidyLabels(labels)?.steps ?? []) {
    const card = label.step ?? trace.steps.length;
    for (const axis of STEP_AXES)
      if (label[axis] !== undefined) choices.set(stepLabelName(axis, card), [label[axis] ? "yes" : "no"]);
    if (label.errorType) choices.set(stepLabelName("error_type", card), [label.errorType]);
  }
  if (labels?.outcome) choices.set(OUTCOME, [labels.outcome]);
  return choices;
}
