import { type Correction, type Edit, fieldAt, isBlank, originSchema, type Trace } from "@tracemend/core";
import { storable } from "../annotation/storable.js";
import {
  askedAgainName,
  CHANGES_ONLY,
  controlNamed,
  EMPTIED,
  KEEP_REST,
  KEEP_TURN,
  keptTurnName,
  NOTE_ONLY,
  OTHER_CHANGES,
  PROPOSED,
  REPLAY_SUMMARY,
  REPLAYED,
  controlStem,
  stillTrueName,
  TASK_TAG,
  TICKED,
  PAGED_ANSWER,
} from "../controls.js";
import { type ResultValue, toPagedValues } from "../paged-controls.js";
import { stepText } from "../read/read-edits.js";
import { isOnlyInNote, replayNote } from "../replay-note.js";
import { changesSummary } from "./changes-summary.js";
import { labelChoices } from "./label-results.js";

/** One control's part of an annotation or a prediction. */
export interface LabelStudioResult {
  id: string;
  from_name: string;
  to_name: string;
  type: "textarea" | "choices";
  value: ResultValue;
}

/** The results that hold a correction's changes and nothing else, on a page that has these controls. */
export function resultsFor(
  trace: Trace,
  {
    edits,
    confirmed = [],
    kept = [],
    labels,
    replay,
    origin,
  }: Pick<Correction, "edits" | "confirmed" | "kept" | "labels" | "replay" | "origin">,
  controls: { has(name: string): boolean },
  hideVerdict = false,
): LabelStudioResult[] {
  const ticked = { choices: [TICKED] };
  const values = new Map<string, ResultValue>([[CHANGES_ONLY, ticked]]);
  const byControl = new Map<string, Edit[]>();
  for (const edit of edits.filter((one) => !isOnlyInNote(one))) {
    const name = controlFor(trace, edit);
    byControl.set(name, [...(byControl.get(name) ?? []), edit]);
  }
  for (const [name, made] of byControl) {
    const text = made.flatMap((edit) => ("text" in edit ? [isBlank(edit.text) ? EMPTIED : edit.text] : []));
    values.set(name, text.length > 0 ? { text } : ticked);
    if (made.some((edit) => edit.op === "replace" && edit.stale)) values.set(askedAgainName(name), ticked);
    if (made.some(({ reason }) => reason))
      values.set(`reason_${name}`, { text: made.map(({ reason }) => reason ?? "") });
  }
  // A tick would say that a person vouches for the result, and for the turns after it.
  for (const { step, field } of confirmed.filter(({ writer }) => !writer)) {
    values.set(stillTrueName(step, controlStem(trace, { name: field, kind: "observation" })), ticked);
  }
  // A turn may be kept twice, and then the mark that reaches further counts.
  for (const { step, rest } of kept.toSorted((a, b) => Number(a.rest ?? 0) - Number(b.rest ?? 0)))
    values.set(keptTurnName(step ?? trace.steps.length), { choices: [rest ? KEEP_REST : KEEP_TURN] });
  for (const [name, choices] of labelChoices(trace, labels, byControl)) values.set(name, { choices });
  const note = replayNote(trace, { edits, confirmed, replay });
  if (note) values.set(REPLAYED, { text: [note] });
  // Of any other origin, only the id is known, which means nothing in another project.
  if (origin?.edits)
    values.set(PROPOSED, { text: [JSON.stringify({ format_version: 1, ...originSchema.parse(origin) })] });
  if (controls.has(PAGED_ANSWER)) toPagedValues(values, trace);

  // A box cannot hold a NUL, and its reader takes a step with none of the usual keys for a bare action.
  const fitsBox = (name: string, text: string): boolean =>
    storable(text) === text && (controlNamed(name).kind !== "insert" || stepText(text, trace) === text);
  const others = [...values].filter(
    ([name, value]) =>
      !controls.has(name) ||
      isNote(name) ||
      ("text" in value
        ? !value.text.every((text) => fitsBox(name, text))
        : value.choices.length > 1 || storable(value.choices[0]!) !== value.choices[0]),
  );
  for (const [name] of others) values.delete(name);
  const summary = controls.has(REPLAY_SUMMARY)
    ? changesSummary({ edits, confirmed, replay: hideVerdict ? undefined : replay, origin })
    : undefined;
  if (summary) values.set(REPLAY_SUMMARY, { text: [storable(summary)] });
  const changesNothing = ([name]: [string, ResultValue]): boolean =>
    isNote(name) || controlNamed(name).kind === "reason";
  if (others.some(([name]) => isNote(name)) && others.every(changesNothing) && controls.has(NOTE_ONLY))
    values.set(NOTE_ONLY, ticked);
  if (others.length > 0) values.set(OTHER_CHANGES, { text: [JSON.stringify(Object.fromEntries(others))] });
  return [...values].map(([name, value]) => ({
    id: name,
    from_name: name,
    to_name: objectOf(name, trace),
    type: "text" in value ? "textarea" : "choices",
    value,
  }));
}

const isNote = (name: string): boolean => name === REPLAYED || name === PROPOSED;

function controlFor(trace: Trace, edit: Edit): string {
  if (edit.op !== "replace") return `${edit.op}_${edit.step}`;
  if (edit.step === null) return "final_answer";
  return `${controlStem(trace, fieldAt(trace, edit.step, edit.field))}_${edit.step}`;
}

function objectOf(name: string, trace: Trace): string {
  if (name === PAGED_ANSWER) return TASK_TAG;
  const control = controlNamed(name);
  if ("box" in control) return objectOf(control.box, trace);
  if ("card" in control) return `step_${control.card}`;
  return "step" in control ? `step_${control.step ?? trace.steps.length}` : TASK_TAG;
}
