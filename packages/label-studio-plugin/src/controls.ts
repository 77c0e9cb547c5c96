import { boxName, type Edit, type Field, remembered, type Trace } from "@tracemend/core";
import { type LabelControl, labelControl } from "./label-controls.js";

/** Marks an annotation that holds only what changed, so that a box with no result is unchanged. */
export const CHANGES_ONLY = "changes_only";

/** How such an annotation stores an emptied box. In a CSV export, no text at all would look like no result. */
export const EMPTIED = " ";

/**
 * Only the page of task version 1 fills this hidden box. On that page, a pre-filled box that was left empty
 * removed its text. The box holds the names of the fields that the page had boxes for, with spaces between.
 */
export const BOXES_SHOWN = "boxes_shown";

/** A checkbox which says that the original texts that were added before it was ticked are meant to be there. */
export const RESTORED = "restored_on_purpose";

/** Label Studio drops a result that has no control. This box holds such results, as JSON: values by name. */
export const OTHER_CHANGES = "other_changes";

/** A hidden box that says whose a pushed correction is. */
export const IMPORTED = "imported_from";

/** Holds the note on what a replay wrote. No config has this control, so it is packed into `other_changes`. */
export const REPLAYED = "replayed";

/** Holds the `origin` of changes that began as a proposal, as JSON. It is packed into `other_changes` too. */
export const PROPOSED = "proposed";

/** A read-only box that says what proposed the changes, and what a replay found. Nothing reads it back. */
export const REPLAY_SUMMARY = "replay_summary";

/** A hidden checkbox which says that `other_changes` holds only those notes and reasons, so that the page does not show it. */
export const NOTE_ONLY = "replay_note_only";

/** On the page of a long trace, these boxes take step numbers, from 1, in place of each step's checkboxes. */
export const STEP_LISTS = [
  "steps_deleted",
  "steps_cut",
  "steps_without_thought",
  "steps_still_true",
  "steps_kept",
  "steps_kept_with_rest",
] as const;
export type StepList = (typeof STEP_LISTS)[number];

/** On that page, the final answer's box, and the checkbox that removes its text. */
export const [PAGED_ANSWER, PAGED_ANSWER_REMOVED] = ["paged_answer", "paged_answer_removed"];

/** The stored value of every checkbox, whatever its label. */
export const TICKED = "yes";

/** With a number, these stand for a field by its place among the trace's field names. */
export const FIELD_NO = "field_no";
export const OBSERVATION_NO = "observation_no";

/** What a control's name says. `step` is null for the final answer. */
export type Control =
  | { kind: "box"; step: number | null; field: string }
  | { kind: "reason" | "text_removed" | "asked_again"; box: string }
  | { kind: "still_true"; step: number; field: string }
  | { kind: "insert" | "delete" | "cut" | "kept_turn"; step: number }
  | { kind: "changes_only" | "boxes_shown" | "other_changes" | "imported_from" | "restored_on_purpose" }
  | { kind: "replay_summary" | "replay_note_only" | "step_list" }
  | LabelControl
  | { kind: "unknown" };

const CHECKBOXES = new Set<Control["kind"]>([
  "delete",
  "cut",
  "still_true",
  "text_removed",
  "asked_again",
  "kept_turn",
  CHANGES_ONLY,
  RESTORED,
  NOTE_ONLY,
]);

export const isCheckbox = ({ kind }: Control): boolean => CHECKBOXES.has(kind);

/** The control that marks an observation as still true. */
export function stillTrueName(step: number, field: string): string {
  return field === "observation" ? `still_true_${step}` : `still_true_${field}_${step}`;
}

/** The checkbox that removes the text of a box. An empty box cannot say that, since Undo and Reset leave one. */
export const textRemovedName = (box: string): string => `text_removed_${box}`;

/** Marks a rewritten result whose action has changed again. Only the editor sets it. */
export const askedAgainName = (box: string): string => `asked_again_${box}`;

/** The checkboxes that keep an outdated turn. The final answer counts as the step after the last. */
export const keptTurnName = (card: number | string): string => `kept_turn_${card}`;

/** Their choices: this turn alone, or with all that follows up to the next change. */
export const [KEEP_TURN, KEEP_REST] = ["turn", "rest"];

export const controlNamed = remembered(parse);

function parse(name: string): Control {
  if (name === CHANGES_ONLY || name === BOXES_SHOWN || name === OTHER_CHANGES || name === IMPORTED)
    return { kind: name };
  if (name === RESTORED || name === REPLAY_SUMMARY || name === NOTE_ONLY) return { kind: name };
  if (name === "final_answer" || name === PAGED_ANSWER)
    return { kind: "box", step: null, field: "final_answer" };
  if (name === PAGED_ANSWER_REMOVED) return { kind: "text_removed", box: "final_answer" };
  if (STEP_LISTS.some((list) => list === name)) return { kind: "step_list" };
  const label = labelControl(name);
  if (label) return label;
  const [, kind, box] = /^(reason|text_removed|asked_again)_(final_answer|.+_\d+)$/s.exec(name) ?? [];
  if (box !== undefined) return { kind: kind as "reason" | "text_removed" | "asked_again", box };
  const [, stem, digits] = /^(.+)_(0|[1-9]\d{0,8})$/s.exec(name) ?? [];
  if (stem === undefined) return { kind: "unknown" };
  const step = Number(digits);
  if (stem === "insert" || stem === "delete" || stem === "cut" || stem === "kept_turn")
    return { kind: stem, step };
  const confirmed = /^still_true(?:_(.+))?$/s.exec(stem);
  if (confirmed) return { kind: "still_true", step, field: confirmed[1] ?? "observation" };
  return { kind: "box", step, field: stem };
}

/** A stem as a base and perhaps a number: `action2`. Undefined for one that a control cannot safely have. */
export const partsOf = remembered((stem): { base: string; number: number | undefined } | undefined => {
  const [, base, digits] = /^([a-z](?:\w{0,60}[a-z_])?)(0|[1-9]\d{0,2})?$/i.exec(stem) ?? [];
  if (
    base === undefined ||
    /^(reason_|text_removed_|asked_again_|still_true|(insert|delete|cut|kept_turn|step)$)/.test(base)
  )
    return undefined;
  if (labelControl(`${stem}_0`)) return undefined;
  return { base, number: digits === undefined ? undefined : Number(digits) };
});

/**
 * What a field is called in its controls. It goes by number if its name would break the config or pass for
 * another control, and so does a result under an unusual name, which no config could foresee.
 */
export function controlStem(trace: Trace, { name, kind }: Pick<Field, "name" | "kind">): string {
  if (name === "thought" || name === "action" || name === "observation") return name;
  const base = partsOf(name)?.base;
  const keepsName =
    kind === "observation" ? base === "observation" : base !== undefined && !base.endsWith("_no");
  const number = keepsName ? -1 : fieldNames(trace).indexOf(name);
  return number < 0 ? name : `${kind === "observation" ? OBSERVATION_NO : FIELD_NO}${number}`;
}

/** What a control's name says in this trace, with a field that goes by number under its own name. */
export function controlIn(trace: Trace, name: string): Control {
  const control = controlNamed(name);
  if ((control.kind !== "box" && control.kind !== "still_true") || !control.field.includes("_no"))
    return control;
  const { base, number = -1 } = partsOf(control.field) ?? {};
  const field = base === FIELD_NO || base === OBSERVATION_NO ? fieldNames(trace)[number] : undefined;
  return field === undefined ? control : { ...control, field };
}

/** The same for an edit and for the control in which it is made, and for no other. */
export function editTargetOf(made: Edit | Control): string {
  const op = "op" in made ? made.op : made.kind;
  if (!("step" in made)) return op;
  return "field" in made ? `box:${boxName({ step: made.step, field: made.field })}` : `${op}:${made.step}`;
}

const namesByTrace = new WeakMap<Trace, string[]>();

function fieldNames(trace: Trace): string[] {
  let names = namesByTrace.get(trace);
  if (!names) {
    const present = trace.steps.flatMap(({ fields }) => fields.map(({ name }) => name));
    names = [...new Set([...present, trace.keys.stepTextKey ?? "action"])];
    namesByTrace.set(trace, names);
  }
  return names;
}

/** The object tag to which the controls that belong to no step refer. */
export const TASK_TAG = "task";
