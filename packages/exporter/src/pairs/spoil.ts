import {
  checkCorrection,
  type Comparison,
  type Correction,
  firstStaleStep,
  InputError,
  type Negative,
  parseTrace,
  revise,
  revisedRow,
  type Trace,
  trainedPair,
} from "@tracemend/core";

/**
 * A run against a copy with an error put in. Both stop where a result of the copy would be stale. Undefined if
 * the edits change nothing that may be learned; throws an `InputError` if they do not fit.
 */
export function spoilt(
  { trace, edits, confirmed, labels }: Pick<Correction, "trace" | "edits" | "confirmed" | "labels">,
  criterion: string | undefined,
  negative: Negative,
): Comparison | undefined {
  const revised = revise(trace, edits, confirmed);
  if (!revised.ok) throw new InputError(revised.problem);
  const { revision } = revised;
  const marks = { labels, intent: "corrupt" } as const;
  const { problem } = checkCorrection(revision, marks);
  if (problem) throw new InputError(problem);
  const sides = revision.changes.length > 0 && trainedPair(revision, firstStaleStep(revision), marks);
  if (!sides) return undefined;
  const { end } = sides;
  const index = end === undefined ? Infinity : revision.steps[end]!.index;
  // The run's own format may have no way to hold a broken call, and would carry its reward along.
  const b: Trace = parseTrace(revisedRow(revision));
  const stops = { a: index < trace.steps.length ? index : undefined, b: end };
  return { kind: "comparison", a: trace, b, criterion, votes: [], negative, stops };
}
