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
  type Labels,
  problemOf,
  type Trace,
  boxName,
} from "@tracemend/core";
import { CHANGES_ONLY, type Control, controlIn, EMPTIED, placeOf } from "../controls.js";
import { unstored } from "../write/storable.js";
import { lateBoxes, shownBoxes, unpacked } from "./page-results.js";
import { readLabels } from "./read-labels.js";
import { isTicked, type Result, textOf } from "./results.js";
import type { TaskData } from "./task-data.js";

export interface AnnotationEdits {
  edits: Edit[];
  confirmed: Confirmation[];
  labels?: Labels | undefined;
  notes: string[];
  /** Whether any result belongs to one of our controls. */
  matched: boolean;
  /** Whether tracemend wrote the results, and left out all that is unchanged. */
  changesOnly: boolean;
  /** A box that was saved empty and holds its original again. Label Studio can put that back unasked. */
  refilled?: string | undefined;
}

/** The edits that an annotation's results amount to. Throws an `InputError` that names the control. */
export function readEdits(saved: readonly Result[], { trace, offered }: TaskData): AnnotationEdits {
  const results = unpacked(saved);
  const changesOnly = results.some((result) => result.name === CHANGES_ONLY && isTicked(result));
  const read: AnnotationEdits = { edits: [], confirmed: [], notes: [], matched: false, changesOnly };
  let hasLabels = false;
  const reasons = new Map<string, string[]>();
  const boxes = new Map<string, Control & { kind: "box" }>();

  for (const result of results) {
    const { name, texts } = result;
    const control = controlIn(trace, name);
    if (control.kind === "unknown" || (control.kind === "box" && !isOurBox(control, result, trace))) {
      if (texts)
        read.notes.push(
          `texts in "${name.replace(/\d+/g, "N")}", which is no field of the trace and was not read`,
        );
      continue;
    }
    read.matched = true;
    try {
      if (control.kind === "box") {
        if (texts!.length === 0) continue;
        // A box that comes as several results is read again, with the entries of all.
        let entries = texts!;
        if (boxes.has(name)) {
          entries = results.flatMap((other) => (other.name === name && other.texts) || []);
          read.edits = read.edits.filter((edit) => placeOf(edit) !== placeOf(control));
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
        reasons.set(placeOf(controlIn(trace, control.box)), (texts ?? []).map(textOf));
      else if (control.kind === "label") hasLabels = true;
      else if (control.kind === "insert") read.edits.push(...insertions(control.step, result, trace));
      else if (!("step" in control) || !isTicked(result)) continue;
      else if (control.kind === "still_true")
        read.confirmed.push({ step: control.step, field: control.field });
      else read.edits.push({ op: control.kind, step: control.step });
    } catch (error) {
      throw new InputError(problemOf(error, { field: name }));
    }
  }

  const shown = offered && shownBoxes(results, offered);
  if (shown) read.edits.push(...clearedBoxes(shown, boxes, trace));
  else if (!changesOnly) read.notes.push(...silentBoxes(boxes, trace));
  if (shown?.length) read.refilled = firstUnchanged(lateBoxes(results, shown), read.edits, trace);
  for (const edit of reasons.size > 0 ? read.edits : []) {
    const entries = reasons.get(placeOf(edit)) ?? [];
    // Steps inserted at one place share a box, and have an entry each.
    const sharing = entries.length > 1 ? read.edits.filter((other) => placeOf(other) === placeOf(edit)) : [];
    const reason = sharing.length === entries.length ? entries[sharing.indexOf(edit)] : entries.join("\n");
    if (reason) edit.reason = reason;
  }
  if (hasLabels) read.labels = readLabels(results, trace, read);
  return read;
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
  const texts = entries.map((entry) => unstored(field.text, field.typedIn(entry) ?? textOf(entry)));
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

function replacement(field: Field, step: number | null, text: string): Edit | undefined {
  const original = field.text;
  return isBlank(text) && isBlank(original)
    ? undefined
    : { op: "replace", step, field: field.name, original, text };
}

/** The first of these boxes whose original text is in the corrected trace. */
function firstUnchanged(names: readonly string[], edits: readonly Edit[], trace: Trace): string | undefined {
  if (names.length === 0) return undefined;
  const edited = new Set(edits.map(placeOf));
  const end = edits.reduce((last, { op, step }) => (op === "cut" ? Math.min(last, step) : last), Infinity);
  return names.find((name) => {
    const control = controlIn(trace, name);
    if (control.kind !== "box" || (control.step ?? trace.steps.length) > end) return false;
    return !edited.has(placeOf(control)) && !edited.has(`delete:${control.step}`);
  });
}

/** A box that was cleared before Submit leaves no result. */
function clearedBoxes(offered: readonly string[], boxes: ReadonlyMap<string, unknown>, trace: Trace): Edit[] {
  return offered.flatMap((name) => {
    const control = controlIn(trace, name);
    if (control.kind !== "box" || boxes.has(name)) return [];
    return replacement(fieldAt(trace, control.step, control.field), control.step, "") ?? [];
  });
}

/** Without a list of the boxes, a cleared one looks like one that never was. The field stays, and is counted. */
function silentBoxes(boxes: ReadonlyMap<string, Control & { kind: "box" }>, trace: Trace): string[] {
  const counts = new Map<string, number>();
  for (const { step, field } of boxes.values())
    if (step !== null) counts.set(field, (counts.get(field) ?? 0) + 1);
  const notes: string[] = [];
  for (const [name, count] of counts) {
    if (count === trace.steps.length) continue;
    trace.steps.forEach((step, index) => {
      const field = step.field(name);
      if (
        !field ||
        field.kind === "observation" ||
        boxes.has(boxName({ step: index, field: name })) ||
        isBlank(field.text)
      )
        return;
      notes.push("boxes with no result beside boxes with one, kept as they were (cleared, or never shown?)");
    });
  }
  return notes;
}

/** Each entry is a step as JSON, or just its action. */
function insertions(step: number, { texts = [], exact }: Result, trace: Trace): Edit[] {
  return texts
    .map(textOf)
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
