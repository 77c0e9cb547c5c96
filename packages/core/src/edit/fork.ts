import { stepCalls } from "../tools/step-calls.js";
import type { Field } from "../trace/field.js";
import { decisiveIn } from "../trace/masked-steps.js";
import type { Step } from "../trace/step.js";
import { changesNothingLater } from "./harmless-deletion.js";
import { isBlank } from "./replace-field.js";
import type { RevisedStep, Revision, Standing } from "./revision.js";
import { firstStaleStep } from "./stale.js";

const [QUOTE, BACKSLASH] = [0x22, 0x5c];

/**
 * Works out how each step and the final answer stand to the recorded run, and sets their `Standing`.
 *
 * The run forks where an action is replaced, a step comes or goes, or a result differs. The model wrote its later
 * turns for a history that is gone, so they are outdated until a person keeps them.
 */
export function markForks(revision: Revision): void {
  const { original, steps, removed, changes, confirmed, kept, answer } = revision;
  const editsOnlyWords = changes.every(
    (change) =>
      change.op === "replace" && (change.after.kind === "thought" || change.after.kind === "answer"),
  );
  if (editsOnlyWords) return;
  // A run that read nothing is one turn, unless a call with its result is put into it.
  const readsResults =
    original.steps.some(({ observations }) => observations.length > 0) ||
    steps.some(
      ({ step, inserted }) => inserted && step.observations.length > 0 && stepCalls(step).length > 0,
    );
  if (!readsResults) return;

  const count = original.steps.length;
  const marks = new Map<number, boolean>();
  for (const { step, rest = false } of kept)
    marks.set(step ?? count, rest || marks.get(step ?? count) === true);
  /** The `history` that the next recorded turn gets, unless the annotator kept it. */
  let history: Standing["history"] = "recorded";
  let hasRecordedResults = true;
  /** A step was deleted. The turn that takes its place can still be paired with it, and no later one can. */
  let followsDeletion = false;
  let nextRemoved = 0;

  const keepRest = (): void => {
    if (history === "outdated") history = "kept";
  };
  const reach = (place: Standing, index: number, isRecorded: boolean): void => {
    for (let gone: number; (gone = removed[nextRemoved] ?? Infinity) < index; nextRemoved++) {
      const forks = !changesNothingLater(original, gone, removed);
      followsDeletion ||= forks || (history !== "recorded" && !isThoughtOnly(original.steps[gone]!));
      if (forks) history = "outdated";
      if (marks.get(gone)) keepRest();
    }
    place.hasRecordedResults = hasRecordedResults;
    if (isRecorded) place.history = history === "outdated" && marks.has(index) ? "kept" : history;
  };

  for (const revised of steps) {
    const { step, index, inserted, changesKind, changed, stale } = revised;
    reach(revised, index, !inserted);
    const isInserted = inserted && !isThoughtOnly(step);
    const hasNewResult =
      changesKind || changed.some(({ kind }) => kind === "observation" || kind === "prompt");
    if (isInserted || changed.some(({ kind }) => kind !== "thought")) history = "outdated";
    if (isInserted || hasNewResult || (followsDeletion && !isThoughtOnly(step))) hasRecordedResults = false;
    if (inserted) continue;
    const isStillTrue = confirmed.some(
      (mark) => mark.step === index && !mark.writer && step.field(mark.field)?.kind === "observation",
    );
    if (marks.get(index) || (isStillTrue && !hasNewResult && stale.length === 0)) keepRest();
  }
  reach(answer, count, revision.finalAnswer === original.finalAnswer);
}

/** A step with only a thought belongs to the turn of the step after it. */
export function isThoughtOnly({ fields }: Step): boolean {
  return fields.every(({ kind, value }) => kind === "thought" || !value.present);
}

/** The model's fields in an outdated step that nobody rewrote or kept. */
export function outdatedFields({ step, history, changed, isResult }: RevisedStep): Field[] {
  if (history !== "outdated" || isResult) return [];
  const written = step.fields.filter((field) => field.author === "model" && hasText(field));
  if (written.length > 0) return written.filter((field) => !changed.includes(field));
  // In a step such as {query, observation}, the field of unknown meaning is the action.
  const unknown = step.fields.filter(({ kind }) => kind === "other");
  return unknown.some((field) => changed.includes(field)) ? [] : unknown;
}

/** Nearly every text starts with a visible ASCII character, and then need not be decoded. */
function hasText(field: Field): boolean {
  const first = field.value.type === "string" ? field.value.bytes[1]! : 0;
  return (first > QUOTE && first < 0x7f && first !== BACKSLASH) || !isBlank(field.text);
}

export function isAnswerOutdated({ answer, finalAnswer }: Revision): boolean {
  return finalAnswer !== undefined && answer.history === "outdated";
}

/**
 * The revision as rows show it. Where a person rewrote or kept a turn's action and not its outdated thought, the
 * turn goes on without that thought: "The refund went through" must not be learned along with a refusal.
 */
export function withoutOutdatedThoughts(revision: Revision): { revision: Revision; dropped: number } {
  if (!revision.steps.some(({ history }) => history === "outdated")) return { revision, dropped: 0 };
  const [steps, removed]: [RevisedStep[], number[]] = [[], [...revision.removed]];
  let dropped = 0;
  let isTurnSound = revision.finalAnswer !== undefined && !isAnswerOutdated(revision);
  // Behind a stale result, only `stale: "branch"` makes rows, and those stand on the recorded history.
  const end = firstStaleStep(revision) ?? Infinity;
  for (const [position, revised] of [...revision.steps.entries()].reverse()) {
    const { step, index, isResult } = revised;
    const outdated = outdatedFields(revised);
    const leadsOn = isThoughtOnly(step);
    if (!leadsOn && !isResult) {
      const isDecisive = decisiveIn(step);
      isTurnSound = !outdated.some((field) => field.kind !== "thought" || isDecisive(field));
    }
    if (outdated.length === 0 || !isTurnSound || position > end) {
      steps.push(revised);
      continue;
    }
    dropped++;
    const rest = step.without(outdated);
    if (leadsOn && !rest.isModels) removed.push(index);
    else steps.push({ ...revised, step: rest });
  }
  return {
    revision: { ...revision, steps: steps.reverse(), removed: removed.sort((a, b) => a - b) },
    dropped,
  };
}
