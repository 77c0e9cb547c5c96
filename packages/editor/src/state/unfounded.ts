import { type Edit, stepMarks } from "@tracemend/core";
import { type Subject, toolListOf } from "./check-entry.js";
import { type Diagnosis, offeredTest } from "./diagnosis.js";
import type { Review } from "./review.js";

/** A changed or new call with values that nothing before it supplies. A model would learn to make them up. */
export interface UnfoundedCall {
  key: string;
  edit: Edit;
  values: string[];
  /** It is an expected call or a passing run's, so nobody need have read it. */
  wasOffered: boolean;
}

export function unfoundedCalls(subject: Subject, review: Review, diagnosis: Diagnosis): UnfoundedCall[] {
  const { original, steps, finalAnswer } = review.revision;
  const edits = steps.map(
    ({ changes }) =>
      changes.find(
        (change) => change.op === "insert" || (change.op === "replace" && change.after.kind === "action"),
      )?.edit,
  );
  const last = edits.findLastIndex(Boolean);
  if (last < 0 || subject.options.intent === "corrupt") return [];
  const corrected = { ...original, steps: steps.slice(0, last + 1).map(({ step }) => step), finalAnswer };
  const isOffered = offeredTest(diagnosis);
  return stepMarks(corrected, { tools: toolListOf(subject) }).flatMap(({ newValues }, at) => {
    const [edit, { step, index, inserted }] = [edits[at], steps[at]!];
    if (!edit) return [];
    // What the model itself had written there is not the edit's doing.
    const recorded = inserted ? [] : diagnosis.marks[index]!.newValues.map(({ value }) => value);
    const values = [...new Set(newValues.map(({ value }) => value))].filter(
      (value) => !recorded.includes(value),
    );
    if (values.length === 0) return [];
    const { key } = review.entries.find((entry) => entry.edit === edit)!;
    return { key, edit, values, wasOffered: isOffered(step) };
  });
}
