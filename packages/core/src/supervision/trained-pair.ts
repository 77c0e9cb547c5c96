import type { Correction } from "../edit/correction.js";
import { pairOf, type Side } from "../edit/pair.js";
import type { Revision } from "../edit/revise.js";
import { unusedEdits } from "../edit/stale.js";
import { barredSteps } from "./check-labels.js";

export interface TrainedPair {
  chosen: Side;
  rejected: Side;
  /** The position in `revision.steps` at whose action both sides stop. */
  end: number | undefined;
}

/**
 * `pairOf` as labels, masks and intent leave it. A whole trace cannot be masked, so both sides stop before a barred
 * step; undefined if no edit comes before that. A corruption's edited side is the rejected one.
 */
export function trainedPair(
  revision: Revision,
  end: number | undefined,
  marks: Pick<Correction, "labels" | "intent">,
): TrainedPair | undefined {
  const isCorrupt = marks.intent === "corrupt";
  const [barred] = barredSteps(revision, marks, "either");
  if (barred !== undefined) {
    const { steps, original, changes } = revision;
    // A label on a result that has a step of its own is about the action before it.
    let first = barred;
    while (first > 0 && original.steps[first]?.isModels === false) first--;
    let last = steps.findLastIndex(
      ({ index, inserted }) => index < first || (index === first && inserted && !isCorrupt),
    );
    while (last > 0 && steps[last]!.isResult) last--;
    if (end === undefined || last < end) {
      end = last;
      if (end < 0 || unusedEdits(revision, end).length === changes.length) return undefined;
    }
  }
  const { chosen, rejected } = pairOf(revision, end);
  return isCorrupt ? { chosen: rejected, rejected: chosen, end } : { chosen, rejected, end };
}
