import type { Change, RevisedStep, Revision, Side } from "@tracemend/core";
import { type Span, spansOf } from "./turn.js";
import { isReply, isShown, isWritten, type Voice } from "./voice.js";

/** A turn of the corrected trace, and how it came from the original. */
export interface RevisedTurn {
  span: Span;
  steps: readonly RevisedStep[];
  /** The step of the original at which the model stood in this turn's place. */
  from: number;
  /** The edits to what the model writes here, among them the removal of the steps that it replaces. */
  edits: Change[];
  /** The edits to what came back. */
  replyEdits: Change[];
  /** The boxes of the observations that answer an action which is no longer there. */
  stale: string[];
}

/** Splits the corrected trace into turns. An edit that no turn lists has no place in a message. */
export function revisedTurns(revision: Revision, side: Side, voice: Voice): RevisedTurn[] {
  const { original, changes } = revision;
  const removed = new Set(revision.removed);
  const byStep = new Map<number | null, Change[]>();
  for (const change of changes)
    byStep.set(change.edit.step, [...(byStep.get(change.edit.step) ?? []), change]);

  const turns: RevisedTurn[] = [];
  let next = 0;
  for (const span of spansOf(side, voice)) {
    const steps = revision.steps.slice(span.start, span.end);
    const turn: RevisedTurn = { span, steps, from: next, edits: [], replyEdits: [], stale: [] };
    for (const { step, index, inserted, changed } of steps) {
      if (!inserted) next = index + 1;
      if (!inserted && changed.length === 0) continue;
      for (const change of byStep.get(index) ?? []) {
        if (change.op === "insert" && change.after === step) {
          if (step.fields.some((field) => isWritten(field) && isShown(field, step, voice)))
            turn.edits.push(change);
        } else if (!inserted && change.op === "replace" && isShown(change.after, step, voice)) {
          (isReply(change.after) ? turn.replyEdits : turn.edits).push(change);
        }
      }
    }
    const endsTrace = !span.hasReply && span.end === side.steps.length && (voice.isOneTurn || span.answer);
    if (endsTrace) next = original.steps.length;
    // An inserted step takes the place of the removed steps beside it.
    else if (steps.at(-1)?.inserted) while (removed.has(next)) next++;
    for (let index = turn.from; index < next; index++) {
      for (const change of byStep.get(index) ?? []) {
        if (change.op === "cut" ? endsTrace : change.op !== "insert" && removed.has(index))
          turn.edits.push(change);
      }
    }
    if (endsTrace) turn.edits.push(...(byStep.get(null) ?? []));
    turn.stale = steps.flatMap(({ stale, index }) => stale.map(({ name }) => `${name}_${index}`));
    turns.push(turn);
  }
  return turns;
}
