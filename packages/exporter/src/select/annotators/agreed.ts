import {
  barredSteps,
  checkCorrection,
  contentId,
  type Correction,
  type Field,
  Json,
  type Labels,
  LEFT_OUT,
  type Reading,
  type Revision,
  type UnusedEdit,
} from "@tracemend/core";
import type { Choice, Opinion } from "./choice.js";
import { sharedLabels } from "./shared-labels.js";

/**
 * What an annotator changed, as a digest for each place. Step `i` has place `2i` for what the model wrote and
 * `2i + 1` for what came back. The place after the last step stands for the way the trace ends.
 */
type Digests = Map<number, string>;

interface TraceAgreement {
  /** The first usable correction, which stands for all. */
  first?: { position: number; annotator: string; digests: Digests };
  several?: boolean;
  hasProblem?: boolean;
  /** The first place at which two annotators differ. */
  dispute: number;
  /** The labels that all of them gave. */
  labels?: Labels | undefined;
  hasRow?: boolean;
}

/**
 * Keeps a trace's edits up to the first step on which its annotators differ. Keeping the shared edits and the original
 * elsewhere would train on a step that one of them corrected.
 */
export class Agreed implements Choice {
  private readonly byTrace = new Map<string, TraceAgreement>();

  constructor(private readonly tools: Json | undefined) {}

  survey(trace: string, opinion: Opinion, position: number): void {
    const agreement = this.byTrace.get(trace) ?? { dispute: Infinity };
    this.byTrace.set(trace, agreement);
    const revision = opinion.kind === "problem" ? undefined : this.usable(opinion);
    if (opinion.kind === "problem" || !revision) return void (agreement.hasProblem = true);
    const digests = digestsOf(revision, opinion);
    agreement.labels = agreement.first ? sharedLabels(agreement.labels, opinion.labels) : opinion.labels;
    const first = (agreement.first ??= { position, annotator: opinion.annotator, digests });
    const { agreed } = opinion;
    agreement.several ||= opinion.annotator !== first.annotator || agreed !== undefined;
    if (agreed?.steps !== undefined) agreement.dispute = Math.min(agreement.dispute, 2 * agreed.steps - 1);
    for (const place of [...digests.keys(), ...first.digests.keys()]) {
      if (digests.get(place) !== first.digests.get(place))
        agreement.dispute = Math.min(agreement.dispute, place);
    }
  }

  choose(trace: string, correction: Correction, position: number): Reading {
    const agreement = this.byTrace.get(trace)!;
    const revision = this.usable(correction);
    // `MakeRows` reports an invalid correction as a problem.
    if (!revision) return correction;
    if (agreement.hasProblem) return { kind: "left_out", reason: LEFT_OUT.problem_in_other_annotation };
    if (!agreement.several) return { kind: "left_out", reason: LEFT_OUT.one_annotator };
    if (position === agreement.first!.position) {
      const agreedSteps =
        agreement.dispute === Infinity ? undefined : stepsBefore(agreement.dispute, revision);
      agreement.hasRow =
        agreedSteps === undefined ||
        agreement.labels !== undefined ||
        agreedPart(revision, agreedSteps).revision.changes.length > 0;
      if (agreement.hasRow)
        return { ...correction, labels: agreement.labels, agreed: { steps: agreedSteps } };
    }
    return {
      kind: "left_out",
      reason: agreement.hasRow ? LEFT_OUT.agrees : LEFT_OUT.disagreement,
    };
  }

  private usable(correction: Correction): Revision | undefined {
    const checked = checkCorrection(correction, { tools: this.tools });
    return checked.ok ? checked.revision : undefined;
  }
}

function digestsOf(revision: Revision, correction: Correction): Digests {
  const { original, steps, removed, finalAnswer, changes } = revision;
  const parts = new Map<number, unknown[]>();
  const add = (place: number, part: unknown): void =>
    void parts.set(place, [...(parts.get(place) ?? []), part]);
  const values = (fields: readonly Field[]): unknown[] =>
    fields.toSorted((a, b) => (a.name < b.name ? -1 : 1)).map(({ name, value }) => [name, value]);
  for (const { step, index, inserted, changed, stale, history } of steps) {
    const seen = changed.filter(({ kind }) => kind === "observation");
    const written = changed.filter((field) => !seen.includes(field));
    if (inserted) add(2 * index, { inserted: values(step.fields) });
    if (history === "kept") add(2 * index, history);
    if (written.length > 0) add(2 * index, values(written));
    if (seen.length + stale.length > 0) add(2 * index + 1, [values(seen), stale.map(({ name }) => name)]);
  }
  for (const index of removed) add(2 * index, "removed");
  if (finalAnswer !== original.finalAnswer) add(2 * original.steps.length, finalAnswer?.value);
  if (finalAnswer && revision.answer.history === "kept") add(2 * original.steps.length, "kept");
  for (const { edit } of changes)
    if (edit.criterion) add(2 * (edit.step ?? original.steps.length), edit.criterion);
  // Only shared labels are kept, so a step that one annotator bars must lie behind the end of the rows.
  const barred = new Set(barredSteps(revision, correction));
  for (const { step, valid, permitted } of correction.labels?.steps ?? []) {
    const index = step ?? original.steps.length;
    if (barred.has(index)) add(2 * index, valid === false ? "invalid" : { permitted });
  }
  return new Map([...parts].map(([place, part]) => [place, contentId(Json.from(part))]));
}

/** A row cannot end on a removed step: it would teach stopping there, when what follows is in dispute. */
function stepsBefore(dispute: number, { removed }: Revision): number {
  let count = Math.ceil(dispute / 2);
  while (removed.includes(count - 1)) count--;
  return count;
}

/** The revision with both sides ending at the action of step `count - 1`, and the edits that leaves out. */
export function agreedPart(whole: Revision, count: number): { revision: Revision; unused: UnusedEdit[] } {
  const { original, changes, confirmed } = whole;
  const steps = original.steps
    .slice(0, count)
    .map((step, at) => (at === count - 1 ? step.unanswered() : step));
  const kept = changes.filter((change) => {
    const step = change.edit.step ?? Infinity;
    const isResult = change.op === "replace" && change.after.kind === "observation";
    return change.op !== "cut" && step < (isResult ? count - 1 : count);
  });
  const revision: Revision = {
    original: { ...original, steps, finalAnswer: undefined },
    steps: whole.steps
      .filter(({ index }) => index < count)
      .map((one) =>
        one.inserted || one.index < count - 1
          ? one
          : {
              ...one,
              step: one.step.unanswered(),
              changed: one.changed.filter(({ kind }) => kind !== "observation"),
              changes: one.changes.filter((change) => kept.includes(change)),
              stale: [],
            },
      ),
    finalAnswer: undefined,
    answer: whole.answer,
    kept: whole.kept,
    removed: whole.removed.filter((index) => index < count),
    cut: undefined,
    changes: kept,
    confirmed: confirmed.filter(({ step }) => step < count - 1),
  };
  const cause = `the row ends earlier: the annotators disagree after the action of step ${count - 1}.`;
  const remedy = "Have them settle it, or export with --annotators each.";
  return {
    revision,
    unused: changes.filter((change) => !kept.includes(change)).map((change) => ({ change, cause, remedy })),
  };
}
