import { STEP_AXES, type StepAxis } from "@tracemend/core";

export const OUTCOME = "label_outcome";

/** What can be said of an edit beside its reason, each with the list of `Questions` that offers the answers. */
export const EDIT_MARKS = [
  ["criterion", "criteria"],
  ["confidence", "confidences"],
] as const;

export type EditMark = (typeof EDIT_MARKS)[number][0];

/** A control that holds a label. The final answer counts as the step after the last, as its card does. */
export type LabelControl =
  | { kind: "label"; about: "step"; card: number; question: StepAxis | "error_type" }
  | { kind: "label"; about: "edit"; box: string; question: EditMark }
  | { kind: "label"; about: "run" };

export const stepLabelName = (question: StepAxis | "error_type", card: number | string): string =>
  `label_${question}_${card}`;

export const editMarkName = (question: EditMark, box: string): string => `label_${question}_${box}`;

const OF_STEP = new RegExp(`^label_(${STEP_AXES.join("|")}|error_type)_(0|[1-9]\\d{0,8})$`);
const OF_EDIT = /^label_(criterion|confidence)_(final_answer|.+_\d+)$/s;

export function labelControl(name: string): LabelControl | undefined {
  if (name === OUTCOME) return { kind: "label", about: "run" };
  const [, question, card] = OF_STEP.exec(name) ?? [];
  if (question) return { kind: "label", about: "step", card: Number(card), question: question as StepAxis };
  const [, mark, box] = OF_EDIT.exec(name) ?? [];
  return box ? { kind: "label", about: "edit", box, question: mark as EditMark } : undefined;
}
