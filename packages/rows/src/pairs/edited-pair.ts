import {
  confidenceOf,
  criterionOf,
  mixedCriteriaOf,
  pairOf,
  runOf,
  type Side,
  withoutVerdict,
} from "@tracemend/core";
import type { EditedTrace } from "../row-options.js";
import { proposedBy } from "../turns/proposed.js";
import { replayedRun } from "../turns/replayed-run.js";
import type { WholeTrace } from "../turns/whole-trace.js";
import { CUT_SHORT, cutRun, type Pair, type PairSide, variantOf } from "./pair.js";

/** An edited run against its original, as far as a whole trace goes. The edited one is worse if it was meant to be. */
export function editedPair(edited: EditedTrace, whole: WholeTrace): Pair {
  const { revision, traceId, annotator, intent } = edited;
  const end = whole.stop?.end;
  const { original: trace, changes } = revision;
  const sides = pairOf(revision, end);
  const run = runOf(trace);
  const side = ({ steps, finalAnswer }: Side, variant: string, own: PairSide["run"]): PairSide => {
    return { trace, id: traceId, variant, run: own, steps, finalAnswer };
  };
  const corrupts = intent === "corrupt";
  const before = side(sides.rejected, variantOf(trace), sides.rejected === trace ? run : cutRun(run));
  const after = side(sides.chosen, corrupts ? "corrupted" : "corrected", {
    ...withoutVerdict(run),
    ...(end === undefined ? replayedRun(edited) : CUT_SHORT),
  });
  const unused = new Set(whole.unused.map(({ change }) => change));
  const edits = changes
    .filter((change) => !change.edit.writer && !unused.has(change))
    .map(({ edit }) => edit);
  return {
    chosen: corrupts ? before : after,
    rejected: corrupts ? after : before,
    criterion: criterionOf(edits),
    criteria: mixedCriteriaOf(edits),
    // Nobody has voted for a proposal that only a verifier passed.
    votes: edited.kind === "proposal" ? [] : [{ annotator, confidence: confidenceOf(edits), choice: "a" }],
    disagreement: undefined,
    bothAcceptable: false,
    samples: edited.replay?.samples,
    negative: { source: corrupts ? "corruption" : "correction", annotator, proposedBy: proposedBy(edited) },
  };
}
