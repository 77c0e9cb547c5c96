import type { Field } from "../trace/field.js";
import type { Step } from "../trace/step.js";
import type { Change } from "./check-edits.js";
import type { Confirmation } from "./edit.js";
import type { Revision } from "./revise.js";

/**
 * The observations of a step that answer one of its changed fields. A field of unknown meaning counts as an
 * action: ending a row early loses a little, and a result that never happened teaches a falsehood.
 */
export function observationsAnswering(step: Step, changed: readonly Field[]): Field[] {
  const actions = changed.filter(({ kind }) => kind === "action" || kind === "other");
  return step.observations.filter(({ call }) =>
    actions.some((action) => !call || !action.call || call.position === action.call.position),
  );
}

/** Those of them that the annotator neither rewrote nor marked as still true. */
export function staleObservations(
  step: Step,
  index: number,
  acted: readonly Field[],
  changed: readonly Field[],
  confirmed: readonly Confirmation[],
): Field[] {
  return observationsAnswering(step, acted).filter(
    ({ name }) =>
      !changed.some((field) => field.name === name) &&
      !confirmed.some((mark) => mark.step === index && mark.field === name),
  );
}

/**
 * Where the corrected trace stops being a run that could have happened: the position in `revision.steps` of
 * the first step whose result is stale or was never written. Undefined if there is none.
 */
export function firstStaleStep({ original, steps }: Revision): number | undefined {
  let position = steps.findIndex(
    ({ step, inserted, stale }) =>
      stale.length > 0 ||
      (inserted &&
        step.observations.length === 0 &&
        step.fields.some(({ kind }) => kind !== "thought") &&
        original.steps.some((recorded) => recorded.observations.length > 0)),
  );
  while (position > 0 && steps[position]!.isResult) position--;
  return position < 0 ? undefined : position;
}

/** A person's edit that reaches no row, and how it could. */
export interface UnusedEdit {
  change: Change;
  cause: string;
  remedy: string;
}

/**
 * The edits that a row leaves out: those in a step that the annotator also removed, and, if the row ends at
 * position `end` of `revision.steps`, those behind it.
 */
export function unusedEdits(revision: Revision, end: number | undefined): UnusedEdit[] {
  const { changes, cut, steps } = revision;
  if (end === undefined && changes.every(({ op }) => op === "replace")) return [];
  const last = end === undefined ? undefined : steps[end];
  const deleted = new Set(changes.filter(({ op }) => op === "delete").map(({ edit }) => edit.step));
  const unused: UnusedEdit[] = [];
  for (const change of changes) {
    const index = change.edit.step ?? Infinity;
    if (cut !== undefined && index > cut) {
      unused.push({
        change,
        cause: `the annotator ended the trace at step ${cut}.`,
        remedy: "Take back the cut.",
      });
    } else if (change.op === "replace" && deleted.has(index)) {
      unused.push({
        change,
        cause: `the annotator deleted step ${index}.`,
        remedy: "Take back the deletion.",
      });
    } else if (last && isBehind(change, revision, end!)) {
      const { stale, index: at } = steps.slice(end).find((step) => step.stale.length > 0) ?? last;
      const [cause, rescue] =
        last.inserted && last.step.observations.length === 0
          ? [
              `the step inserted before step ${last.index} has no observation`,
              "Write that step's observation",
            ]
          : [
              `the action changed, so the observation recorded in step ${at} is stale`,
              `Rewrite ${stale.map(({ name }) => `${name}_${at}`).join(" and ")} or mark it as still true`,
            ];
      unused.push({
        change,
        cause: `the row ends earlier: ${cause}.`,
        remedy: `${rescue}, or export with --stale keep.`,
      });
    }
  }
  return unused;
}

function isBehind(change: Change, { steps }: Revision, end: number): boolean {
  const last = steps[end]!;
  const index = change.edit.step ?? Infinity;
  if (index !== last.index) return index > last.index;
  if (change.op === "insert") return steps.findIndex(({ step }) => step === change.after) > end;
  return last.inserted || (change.op === "replace" && change.after.kind === "observation");
}
