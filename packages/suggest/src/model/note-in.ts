import { type Correction, isFixEdit, STEP_AXES } from "@tracemend/core";
import type { Note } from "./prompt.js";

const FAULT_OF_AXIS = {
  valid: "It is wrong.",
  reachable: "After it, the goal cannot be reached.",
  efficient: "It is wasteful.",
  permitted: "It is not permitted.",
};

/**
 * What a person said of a fault that they did not mend: their reason for a deletion or a cut, or else their labels
 * on the first bad step. Undefined if they said nothing, or wrote a fix themselves.
 */
export function noteIn({ trace, edits, labels, intent, origin }: Correction): Note | undefined {
  const own = edits.filter(isFixEdit);
  if (intent === "corrupt" || own.some((edit) => "text" in edit)) return undefined;
  // A reason that came with a proposal may quote the trace, and a model must follow a note.
  const explained = own.find(({ reason }) => reason?.trim() && !origin?.reason?.includes(reason));
  if (explained) {
    const step = explained.step! + Number(explained.op === "cut");
    return { note: explained.reason, step: step < trace.steps.length ? step : null };
  }
  for (const label of labels?.steps ?? []) {
    const said = STEP_AXES.filter((axis) => label[axis] === false).map((axis) => FAULT_OF_AXIS[axis]);
    if (label.errorType) said.push(`The kind of error is: ${label.errorType}.`);
    if (said.length > 0) return { note: said.join(" "), step: label.step };
  }
  return undefined;
}
