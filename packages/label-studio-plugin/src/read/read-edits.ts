import {
  type Confirmation,
  type Edit,
  type Field,
  fieldAt,
  holdsSame,
  InputError,
  isBlank,
  isFieldName,
  Json,
  type KeptTurn,
  type Labels,
  NOTE,
  type NoteReason,
  type Origin,
  problemOf,
  type ReplayReport,
  type Trace,
} from "@tracemend/core";
import { entryText, isTicked, type Result, startsVisibly } from "../annotation/results.js";
import { unstored } from "../annotation/storable.js";
import {
  BOXES_SHOWN,
  CHANGES_ONLY,
  type Control,
  controlIn,
  editTargetOf,
  EMPTIED,
  isCheckbox,
  KEEP_REST,
  PROPOSED,
  REPLAYED,
} from "../controls.js";
import { fromPagedResults } from "../paged-controls.js";
import { withReplayNote } from "../replay-note.js";
import {
  clearedBoxes,
  emptiedSteps,
  firstUnchanged,
  replacement,
  silentBoxes,
  withRemovedTexts,
} from "./empty-boxes.js";
import { lateBoxes, originIn, shownBoxes, unpacked } from "./page-results.js";
import { readLabels } from "./read-labels.js";
import type { TaskData } from "./task-data.js";

export interface AnnotationEdits {
  edits: Edit[];
  confirmed: Confirmation[];
  kept?: KeptTurn[] | undefined;
  labels?: Labels | undefined;
  replay?: ReplayReport | undefined;
  origin?: Origin | undefined;
  notes: NoteReason[];
  /** Whether any result belongs to one of our controls. */
  matched: boolean;
  /** Whether tracemend wrote the results, and left out all that is unchanged. */
  changesOnly: boolean;
  /** A box that was saved empty and holds its original again. Label Studio can put that back unasked. */
  refilled?: string | undefined;
  /** The steps that are deleted only because their boxes were left empty, on the page of task version 1. */
  emptiedSteps?: number[] | undefined;
}

/** The edits that an annotation's results amount to. Throws an `InputError` that names the control. */
export function readEdits(
  saved: readonly Result[],
  { trace, offered, version = 0 }: TaskData,
): AnnotationEdits {
  const results = fromPagedResults(unpacked(saved), trace);
  const changesOnly = results.some((result) => result.name === CHANGES_ONLY && isTicked(result));
  const read: AnnotationEdits = { edits: [], confirmed: [], notes: [], matched: false, changesOnly };
  // A project that was made for version 1 keeps its page, whichever tasks are added to it.
  const emptyKeeps = version >= 2 && !results.some(({ name }) => name === BOXES_SHOWN);
  let hasLabels = false;
  let note: Json | undefined;
  const [removed, askedAgain]: [string[], string[]] = [[], []];
  const reasons = new Map<string, string[]>();
  const boxes = new Map<string, Control & { kind: "box" }>();

  for (const result of results) {
    const { name, texts } = result;
    if (name === REPLAYED && result.exact) {
      note = texts?.[0];
      continue;
    }
    if (name === PROPOSED && result.exact) {
      read.origin = originIn(result);
      continue;
    }
    const control = controlIn(trace, name);
    if (!texts) refuseUnreadable(result, control, trace, version > 0);
    if (control.kind === "unknown" || (control.kind === "box" && !isOurBox(control, result, trace))) {
      if (texts) read.notes.push(NOTE.unknown_box(name.replace(/\d+/g, "N")));
      continue;
    }
    read.matched = true;
    try {
      if (control.kind === "box") {
        if (texts!.length === 0) continue;
        if (emptyKeeps && texts!.every((entry) => isLeftEmpty(entry, changesOnly))) continue;
        // A box that comes as several results is read again, with the entries of all.
        let entries = texts!;
        if (boxes.has(name)) {
          entries = results.flatMap((other) => (other.name === name && other.texts) || []);
          read.edits = read.edits.filter((edit) => editTargetOf(edit) !== editTargetOf(control));
        }
        boxes.set(name, control);
        if (isUntouched(control, entries, trace)) continue;
        const edit = editInBox(
          fieldAt(trace, control.step, control.field),
          control.step,
          entries,
          changesOnly,
        );
        if (edit) read.edits.push(edit);
      } else if (control.kind === "reason")
        reasons.set(editTargetOf(controlIn(trace, control.box)), (texts ?? []).map(entryText));
      else if (control.kind === "text_removed") removed.push(...(isTicked(result) ? [control.box] : []));
      else if (control.kind === "asked_again") askedAgain.push(...(isTicked(result) ? [control.box] : []));
      else if (control.kind === "label") hasLabels = true;
      else if (control.kind === "insert") read.edits.push(...insertions(control.step, result, trace));
      else if (!("step" in control) || !isTicked(result)) continue;
      else if (control.kind === "still_true")
        read.confirmed.push({ step: control.step, field: control.field });
      else if (control.kind === "kept_turn") (read.kept ??= []).push(keptTurn(control.step, result, trace));
      else read.edits.push({ op: control.kind, step: control.step });
    } catch (error) {
      throw new InputError(problemOf(error, { field: name }));
    }
  }

  if (removed.length > 0) read.edits = withRemovedTexts(read.edits, removed, trace);
  const isAnswered = { has: (name: string): boolean => boxes.has(name) || removed.includes(name) };
  const shown = offered && shownBoxes(results, offered);
  if (shown) {
    const cleared = clearedBoxes(shown, isAnswered, trace);
    read.edits.push(...cleared);
    const blank = changesOnly ? cleared : read.edits.filter((edit) => "text" in edit && edit.text === "");
    if (blank.length > 0 && shown.length > 0) read.emptiedSteps = emptiedSteps(blank, read.edits, trace);
  } else if (emptyKeeps) {
    for (const name of changesOnly ? [] : (offered ?? []))
      if (!isAnswered.has(name)) read.notes.push(NOTE.empty_box);
  } else if (!changesOnly) read.notes.push(...silentBoxes(boxes, trace));
  if (shown?.length) read.refilled = firstUnchanged(lateBoxes(results, shown), read.edits, trace);
  for (const edit of reasons.size > 0 ? read.edits : []) {
    const entries = reasons.get(editTargetOf(edit)) ?? [];
    // Steps inserted at one place share a box, and have an entry each.
    const sharing =
      entries.length > 1 ? read.edits.filter((other) => editTargetOf(other) === editTargetOf(edit)) : [];
    const reason = sharing.length === entries.length ? entries[sharing.indexOf(edit)] : entries.join("\n");
    if (reason) edit.reason = reason;
  }
  for (const box of askedAgain) {
    const edit = read.edits.find((made) => editTargetOf(made) === editTargetOf(controlIn(trace, box)));
    if (edit?.op === "replace") edit.stale = true;
  }
  if (note) Object.assign(read, withReplayNote(entryText(note), read, trace));
  if (hasLabels) read.labels = readLabels(results, trace, read);
  return read;
}

function keptTurn(card: number, { value }: Result, { steps }: Trace): KeptTurn {
  const step = card === steps.length ? null : card;
  const choices = value!.get("choices")!.items().map(entryText);
  return choices.includes(KEEP_REST) ? { step, rest: true } : { step };
}

/** A result under the wrong key would pass for an empty box, or for a checkbox that is not ticked. */
function refuseUnreadable(
  { name, value, lacksText }: Result,
  control: Control,
  trace: Trace,
  isOurTask: boolean,
): void {
  const isBox =
    control.kind === "box"
      ? control.step === null || isFieldName(trace, control.field)
      : control.kind === "insert" || control.kind === "reason";
  const isFaulty = isBox ? lacksText : isOurTask && isCheckbox(control) && !value?.get("choices");
  if (!isFaulty) return;
  const [wanted, found] = [
    isBox ? "text" : "choices",
    value
      ?.keys()
      .map((key) => `"${key}"`)
      .join(", "),
  ];
  throw new InputError({
    field: name,
    cause: `the result's value has no key "${wanted}"${found ? `, only ${found}` : ""}.`,
    remedy: `Have the program that wrote it store {"${wanted}": [...]}, as Label Studio does.`,
  });
}

/** Whether an entry is blank, other than as tracemend stores a text that a person removed in the editor. */
function isLeftEmpty(entry: Json, changesOnly: boolean): boolean {
  return !startsVisibly(entry) && isBlank(entryText(entry)) && !(changesOnly && entry.string === EMPTIED);
}

/** Label Studio saves every box, so most hold the very bytes of their field. */
function isUntouched(
  { step, field }: Control & { kind: "box" },
  entries: readonly Json[],
  trace: Trace,
): boolean {
  const value = step === null ? trace.finalAnswer?.value : trace.steps[step]?.value(field);
  return value !== undefined && entries.length === 1 && entries[0]!.sameBytes(value);
}

function isOurBox({ step, field }: Control & { kind: "box" }, { texts }: Result, trace: Trace): boolean {
  return texts !== undefined && (step === null || isFieldName(trace, field));
}

/** One box can hold the original beside the new text. */
function editInBox(
  field: Field,
  step: number | null,
  entries: readonly Json[],
  changesOnly: boolean,
): Edit | undefined {
  const texts = entries.map((entry) => unstored(field.text, field.typedIn(entry) ?? entryText(entry)));
  const typed = texts.length > 1 ? [...new Set(texts)] : texts;
  const written = typed.filter((text) => !isBlank(text));
  const changed = written.filter((text) => !holdsSame(field, text));
  if (changed.length > 1) {
    throw new InputError({
      cause: `the box holds ${changed.length} different new texts.`,
      remedy: "Open the annotation and leave one.",
    });
  }
  // An observation's box starts empty, so there an empty one means that nothing was rewritten.
  const emptied =
    written.length === 0 && (field.kind !== "observation" || (changesOnly && typed.includes(EMPTIED)));
  const text = emptied ? "" : changed[0];
  return text === undefined ? undefined : replacement(field, step, text);
}

/** Each entry is a step as JSON, or just its action. */
function insertions(step: number, { texts = [], exact }: Result, trace: Trace): Edit[] {
  return texts
    .map(entryText)
    .filter((text) => !isBlank(text))
    .map((text) => ({ op: "insert", step, text: exact ? text : stepText(text, trace) }));
}

export function stepText(text: string, trace: Trace): string {
  const actionKey = trace.keys.stepTextKey ?? "action";
  const json = /^\s*["{]/.test(text) ? Json.tryParse(text) : undefined;
  if (json?.type === "object") {
    const isStep = json
      .keys()
      .some((key) => ["thought", actionKey].includes(key) || trace.steps.some((step) => step.field(key)));
    return isStep ? text : Json.from({ [actionKey]: json }).toString();
  }
  // Broken JSON goes on as it is, to be refused rather than trained on as text.
  if (json || /^\s*\{/.test(text)) return text;
  return JSON.stringify(
    trace.steps.some(({ plain }) => plain.type === "string") ? text : { [actionKey]: text },
  );
}
