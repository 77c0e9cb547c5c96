import {
  boxName,
  type Confirmation,
  type Correction,
  type Edit,
  type Field,
  type Labels,
  type KeptTurn,
  roleOf,
  type Trace,
} from "@tracemend/core";
import { blankStep, type NewBox, type NewStep, readNewStep, writeNewStep } from "./new-step.js";

/** A correction in progress. It is plain JSON, and its edits may hold text that is not valid yet. */
export interface EditorValue {
  edits: Edit[];
  confirmed: Confirmation[];
  kept?: KeptTurn[] | undefined;
  labels?: Labels | undefined;
  intent?: Correction["intent"];
  /** What came of running it in an environment. It counts only until the next edit. */
  replay?: Correction["replay"];
  /** The proposal from which the work started. It stays through every edit. */
  origin?: Correction["origin"];
}

/** An edit with what the editor needs to draw it. It may change nothing, as JSON laid out anew does. */
export interface Entry {
  key: string;
  edit: Edit;
  /** An inserted step's boxes, as typed. */
  newStep?: NewStep;
}

/** Every other key of the value rides along untouched. */
export interface Draft extends Omit<EditorValue, "edits"> {
  entries: readonly Entry[];
}

export function keyOf(edit: { op: Edit["op"]; step: number | null; field?: string }): string {
  return `${edit.op}:${boxName(edit)}`;
}

export const fieldKey = (step: number | null, field: string): string => keyOf({ op: "replace", step, field });

export function draftOf({ edits = [], confirmed = [], ...others }: Partial<EditorValue> = {}): Draft {
  let draft: Draft = { ...others, confirmed, entries: [] };
  for (const edit of edits) {
    const entry: Entry = { key: freeKey(draft, edit), edit };
    draft = put(draft, edit.op === "insert" ? { ...entry, newStep: readNewStep(edit.text) } : entry);
  }
  return draft;
}

/** Several steps can be inserted at one place, and a loaded value can repeat any edit. */
function freeKey(draft: Draft, edit: Edit): string {
  let key = keyOf(edit);
  while (find(draft, key)) key += "+";
  return key;
}

function find(draft: Draft, key: string): Entry | undefined {
  return draft.entries.find((entry) => entry.key === key);
}

function put(draft: Draft, entry: Entry): Draft {
  const index = draft.entries.findIndex(({ key }) => key === entry.key);
  return { ...draft, entries: index < 0 ? [...draft.entries, entry] : draft.entries.with(index, entry) };
}

export function withoutReport<Value extends Pick<EditorValue, "replay">>(value: Value): Value {
  const rest = { ...value };
  delete rest.replay;
  return rest;
}

export function discard(draft: Draft, key: string): Draft {
  return { ...draft, entries: draft.entries.filter((entry) => entry.key !== key) };
}

export function typeInto(draft: Draft, step: number | null, field: Field, text: string): Draft {
  const key = fieldKey(step, field.name);
  const edit: Edit = {
    ...find(draft, key)?.edit,
    op: "replace",
    step,
    field: field.name,
    original: field.text,
    text,
  };
  // A result is typed for its action as that now stands, and what is typed is no longer a machine's.
  delete edit.stale;
  delete edit.writer;
  delete edit.accepted;
  return put(draft, { key, edit });
}

/** Says something about an edit. Undefined takes it back. */
export function explain<Name extends "reason" | "criterion" | "confidence">(
  draft: Draft,
  key: string,
  name: Name,
  value: Edit[Name],
): Draft {
  const entry = find(draft, key)!;
  const edit: Edit = { ...entry.edit, [name]: value };
  if (value === undefined) delete edit[name];
  return put(draft, { ...entry, edit });
}

export function giveReason(draft: Draft, key: string, reason: string): Draft {
  return explain(draft, key, "reason", reason || undefined);
}

export function deleteStep(draft: Draft, step: number): Draft {
  const edit: Edit = { op: "delete", step };
  return put(draft, { key: keyOf(edit), edit });
}

/** A trace has one end, so this moves an earlier cut, with what was said about it. */
export function cutAfter(draft: Draft, step: number): Draft {
  const earlier = draft.entries.find(({ edit }) => edit.op === "cut")?.edit;
  const edit: Edit = earlier?.op === "cut" && !earlier.writer ? { ...earlier, step } : { op: "cut", step };
  delete edit.writer;
  const entries = draft.entries.filter((entry) => entry.edit.op !== "cut");
  return put({ ...draft, entries }, { key: keyOf(edit), edit });
}

/** The new step is the draft's last entry. */
export function insertStep(draft: Draft, trace: Trace, step: number): Draft {
  const newStep = blankStep(trace, step);
  const edit: Edit = { op: "insert", step, text: writeNewStep(newStep) };
  return put(draft, { key: freeKey(draft, edit), edit, newStep });
}

export function rewriteNewStep(draft: Draft, key: string, newStep: NewStep): Draft {
  const { edit: before, newStep: old } = find(draft, key)!;
  if (before.op !== "insert") return draft;
  const edit = { ...before };
  const kindOf = ({ name }: NewBox): Field["kind"] => roleOf(name, {}).kind;
  const typed = newStep.boxes
    .filter(({ name, text }) => text !== (old?.boxes.find((box) => box.name === name)?.text ?? ""))
    .map(kindOf);
  const isResultTyped = typed.includes("observation");
  const resultWriter = edit.resultWriter ?? edit.writer ?? "person";
  if (typed.some((kind) => kind !== "observation")) {
    delete edit.writer;
    delete edit.accepted;
  }
  if (resultWriter !== "person" && typed.every((kind) => kind === "thought"))
    edit.resultWriter = resultWriter;
  else if (typed.length > 0) {
    // A machine's result answers one action. With another action it goes, and once it is typed in, it is the person's.
    if (resultWriter !== "person" && !isResultTyped)
      newStep = { ...newStep, boxes: newStep.boxes.filter((box) => kindOf(box) !== "observation") };
    if (edit.writer) edit.resultWriter = "person";
    else delete edit.resultWriter;
  }
  return put(draft, { key, edit: { ...edit, text: writeNewStep(newStep) }, newStep });
}
