import { InputError, type Problem, problemOf } from "../problem.js";
import type { Field } from "../trace/field.js";
import type { Step } from "../trace/step.js";
import type { Trace } from "../trace/trace.js";
import { type Change, checkEdit, stepAt } from "./check-edits.js";
import { boxName, type Confirmation, type Edit } from "./edit.js";
import { isBlank } from "./replace-field.js";
import { staleObservations } from "./stale.js";

/** A step of the corrected trace. */
export interface RevisedStep {
  step: Step;
  /** Its index in the original; for an inserted step, that of the step it goes before. */
  index: number;
  inserted: boolean;
  /** It holds nothing of the model's and answers an earlier step: some logs give a result a step of its own. */
  isResult: boolean;
  /** Its fields that an edit replaced, with their new values. */
  changed: readonly Field[];
  /** Its observations that answer an action which is no longer there. */
  stale: readonly Field[];
}

/** A trace with its edits checked and worked in. Rows, previews and the rebuild are all made from this. */
export interface Revision {
  original: Trace;
  steps: readonly RevisedStep[];
  /** The very field of the original, unless an edit changed or removed it. */
  finalAnswer: Field | undefined;
  /** Indexes of the original steps that are gone: deleted, emptied, or after a cut. */
  removed: readonly number[];
  /** The index of the original step with which the annotator ended the trace. */
  cut: number | undefined;
  /** The edits that change something, in the order of the trace. None for an unedited trace. */
  changes: readonly Change[];
  confirmed: readonly Confirmation[];
}

export type Outcome<Value> = ({ ok: true } & Value) | { ok: false; problem: Problem };

const NONE: readonly never[] = [];
const ORDER: Record<Change["op"], number> = { insert: 0, replace: 1, delete: 2, cut: 3 };

/** Works out what a list of edits does to a trace. It applies whole or not at all. */
export function revise(
  trace: Trace,
  edits: readonly Edit[],
  confirmed: readonly Confirmation[] = NONE,
): Outcome<{ revision: Revision }> {
  try {
    return { ok: true, revision: revised(trace, edits, confirmed) };
  } catch (error) {
    return { ok: false, problem: problemOf(error, { traceId: trace.id }) };
  }
}

function revised(original: Trace, edits: readonly Edit[], confirmed: readonly Confirmation[]): Revision {
  const count = original.steps.length;
  const position = ({ edit }: Change): number => edit.step ?? count + 1;
  const changes = edits.map((edit) => checkEdit(original, edit)).filter((change) => change !== undefined);
  if (changes.length > 1) {
    changes.sort((a, b) => position(a) - position(b) || ORDER[a.op] - ORDER[b.op]);
    refuseRepeats(changes);
  }
  for (const { step } of confirmed) stepAt(original, step);

  const cut = changes.find(({ op }) => op === "cut")?.edit.step ?? undefined;
  const steps: RevisedStep[] = [];
  const removed: number[] = [];
  // What was changed or removed of the model's latest step.
  let acted: readonly Field[] = NONE;
  let lastModels: Step | undefined;
  for (let index = 0, next = 0; index <= count; index++) {
    let gone = cut !== undefined && index > cut;
    let changed: readonly Field[] = NONE;
    for (; next < changes.length && position(changes[next]!) === index; next++) {
      const change = changes[next]!;
      if (change.op === "replace") changed = [...changed, change.after];
      else if (change.op === "delete") gone = true;
      else if (change.op === "insert" && !gone) {
        steps.push({
          step: change.after,
          index,
          inserted: true,
          isResult: false,
          changed: NONE,
          stale: NONE,
        });
        acted = change.after.fields;
      }
    }
    const before = original.steps[index];
    if (!before) break;
    const step = gone || changed.length === 0 ? before : before.with(changed);
    const { isModels } = before;
    const isResult = !isModels && lastModels?.observations.length === 0;
    if (isModels) lastModels = before;
    if (changed.length > 0) gone ||= isEmptied(step, changed, index);
    if (!isResult) acted = gone ? before.fields : changed;
    if (gone) removed.push(index);
    else {
      const stale = acted.length > 0 ? staleObservations(before, index, acted, changed, confirmed) : NONE;
      steps.push({ step, index, inserted: false, isResult, changed, stale });
    }
  }

  const last = changes.at(-1);
  const answer = last?.op === "replace" && last.edit.step === null ? last.after : undefined;
  const answerGone = cut !== undefined || (answer && isBlank(answer.text));
  const finalAnswer = answerGone ? undefined : (answer ?? original.finalAnswer);
  return { original, steps, finalAnswer, removed, cut, changes, confirmed };
}

function refuseRepeats(changes: readonly Change[]): void {
  const boxes = new Set<string>();
  for (const { op, edit } of changes) {
    if (op !== "replace") continue;
    const field = boxName(edit);
    if (boxes.has(field))
      throw new InputError({ field, cause: "two edits replace this field.", remedy: "Keep one." });
    boxes.add(field);
  }
}

/** Whether the edits emptied all that the model wrote in a step, which deletes it. */
function isEmptied(step: Step, changed: readonly Field[], index: number): boolean {
  const emptied = changed.filter((field) => field.author === "model" && isBlank(field.text));
  if (emptied.length === 0) return false;
  const kept = step.fields.find((field) => field.author === "model" && !isBlank(field.text));
  const action = emptied.find((field) => field.kind === "action");
  if (!kept || !action) return !kept;
  throw new InputError({
    field: boxName({ step: index, field: action.name }),
    cause: `the action was emptied, but the step's ${kept.name} was kept, which leaves it half a step.`,
    remedy: "Write an action, or delete the whole step.",
  });
}
