import {
  type EditOptions,
  type Field,
  fieldAt,
  hidesOutcome,
  isBlank,
  isEditable,
  isFieldName,
  type Json,
  knownRun,
  type Questions,
  questionsOf,
  stepMarks,
  type Trace,
} from "@tracemend/core";
import { startsVisibly } from "../annotation/results.js";
import { storable } from "../annotation/storable.js";
import {
  CHANGES_ONLY,
  controlStem,
  keptTurnName,
  NOTE_ONLY,
  OTHER_CHANGES,
  partsOf,
  REPLAY_SUMMARY,
  stillTrueName,
} from "../controls.js";
import { EDIT_MARKS, editMarkName, OUTCOME, stepLabelName } from "../label-controls.js";
import { findingRows, markText } from "./findings.js";
import { toolRows } from "./tool-rows.js";

/** A field as the page shows it. */
export interface Row {
  label: string;
  text: string | Json;
}

/**
 * `data.page`. The config has a Repeater for each part that a card may have, and the card has a list of one
 * for each that it does have. So the task alone decides which boxes appear.
 */
export interface PageData {
  context: Row[];
  has_context?: [1];
  /** What the log knows about the run. */
  findings?: Row[];
  reasons?: [1];
  corrupt?: [1];
  /** Whether any card asks for labels. */
  labels?: [1];
  /** The steps, and then the end of the trace. */
  cards: Card[];
}

export interface Card extends Record<string, unknown> {
  title: string;
  /** Read-only rows that stand before and after the boxes. */
  before?: Row[];
  after?: Row[];
}

export interface Page {
  data: PageData;
  /** The boxes that come pre-filled. */
  offered: string[];
  /** Every box of a field, with whether that is an observation. */
  boxes: [stem: string, step: number | null, isObservation: boolean][];
}

/** The key of a card under which a slot of the config finds its row. */
export function slotKey(base: string, isObservation: boolean, numbered: boolean): string {
  return `${isObservation ? "seen" : "box"}${numbered ? "es" : ""}_${base}`;
}

/** Whether a step's field gets a box. Under `editAll`, so does all that the model wrote and every config has a slot for. */
export function hasBox(field: Field, options: EditOptions): boolean {
  if (isEditable(field, options)) return true;
  return (
    options.editAll === true &&
    field.author === "model" &&
    /^(thought|action)\d*$/.test(field.name) &&
    !isEmpty(field)
  );
}

export function hasAnswerBox({ finalAnswer }: Trace, { editFinalAnswer, editAll }: EditOptions): boolean {
  return editFinalAnswer || (editAll === true && finalAnswer !== undefined);
}

/** What the stock page shows of a trace. */
export function pageOf(trace: Trace, options: EditOptions): Page {
  const page: Page = { data: { context: [], cards: [] }, offered: [], boxes: [] };
  const rowOf = (field: Field): Row => ({
    label: labelOf(field),
    // What a server cannot store, JSON can only spell with `\u`.
    text: field.value.type === "string" && !field.value.isRespelt ? field.value : storable(field.text),
  });

  page.data.context = [
    ...trace.prompt.filter((field) => field !== trace.task).map(rowOf),
    ...toolRows(trace),
  ];
  if (page.data.context.length > 0) page.data.has_context = [1];
  if (options.requireReasonOnEdit) page.data.reasons = [1];
  if (options.intent === "corrupt") page.data.corrupt = [1];
  const { axes, errorTypes } = questionsOf(options);
  if (axes.length + errorTypes.length > 0) page.data.labels = [1];

  const isHidden = hidesOutcome(options);
  const findings = isHidden ? [] : findingRows(trace);
  if (findings.length > 0) page.data.findings = findings;

  // Marks read every word of a trace, which would double the time that tasks take. So only failed runs get them.
  const marks = findings.length > 0 && knownRun(trace).passed === false ? stepMarks(trace) : undefined;
  trace.steps.forEach((step, index) => {
    const card: Card = { title: `Step ${index + 1}${marks ? markText(marks[index]!) : ""}`, step: [1] };
    if (page.data.labels && step.isModels) card.labels = [1];
    let place: "before" | "after" = "before";
    const missing = options.editableFields.filter(
      (name) => !step.field(name) && trace.format.name === "plain" && step.plain.type === "object",
    );
    const added = [...new Set(missing)].filter((name) => isFieldName(trace, name));
    for (const field of [...step.fields, ...added.map((name) => fieldAt(trace, index, name))]) {
      const isObservation = field.kind === "observation";
      if (isObservation && !field.value.present) continue;
      const stem = isObservation || hasBox(field, options) ? controlStem(trace, field) : "";
      const parts = stem === "" ? undefined : partsOf(stem);
      if (!parts) {
        // Any other key of a step could be a score.
        if (!isEmpty(field) && !(isHidden && field.kind === "other")) (card[place] ??= []).push(rowOf(field));
        continue;
      }
      const key = slotKey(parts.base, isObservation, parts.number !== undefined);
      if (parts.number === undefined) card[key] = [rowOf(field)];
      else {
        ((card[key] ??= []) as Row[][])[parts.number] = [rowOf(field)];
        card[isObservation ? "more_seen" : "more_boxes"] = [1];
      }
      page.boxes.push([stem, index, isObservation]);
      if (!isObservation && !isEmpty(field)) page.offered.push(`${stem}_${index}`);
      place = "after";
    }
    page.data.cards.push(card);
  });

  const answer = fieldAt(trace, null, "final_answer");
  const end: Card = { title: trace.finalAnswer || options.editFinalAnswer ? "Final answer" : "End" };
  if (hasAnswerBox(trace, options)) {
    end.answer = [{ ...rowOf(answer), label: "" }];
    page.boxes.push(["final_answer", null, false]);
    if (!isEmpty(answer)) page.offered.push("final_answer");
  } else {
    if (trace.finalAnswer) end.before = [{ ...rowOf(answer), label: "" }];
    // It is not among `page.boxes`, since a task of version 1 that a correction is pushed to lacks it.
    if (trace.steps.length > 0)
      end.answer = [{ label: "new answer, if your changes call for one", text: "" }];
  }
  if (page.data.labels && trace.finalAnswer) end.labels = [1];
  page.data.cards.push(end);
  return page;
}

/** The name of every control on the page. */
export function controlsOn({ data, boxes }: Page, questions: Questions): Set<string> {
  const steps = data.cards.length - 1;
  const edits = data.cards.flatMap((_, step) =>
    (step < steps ? ["insert", "delete", "cut"] : ["insert"]).map((op) => `${op}_${step}`),
  );
  const others = [
    CHANGES_ONLY,
    OTHER_CHANGES,
    REPLAY_SUMMARY,
    NOTE_ONLY,
    ...data.cards.map((_, card) => keptTurnName(card)),
  ];
  const marks = EDIT_MARKS.filter(([, offered]) => questions[offered].length > 0);
  const addMarks = (box: string): void => void others.push(...marks.map(([mark]) => editMarkName(mark, box)));
  edits.forEach(addMarks);
  for (const [stem, step, isObservation] of boxes) {
    edits.push(step === null ? stem : `${stem}_${step}`);
    if (isObservation) others.push(stillTrueName(step!, stem));
    else addMarks(edits.at(-1)!);
  }
  const asked = [...questions.axes, ...(questions.errorTypes.length > 0 ? ["error_type" as const] : [])];
  data.cards.forEach(
    ({ labels }, card) => labels && others.push(...asked.map((name) => stepLabelName(name, card))),
  );
  if (questions.outcomes.length > 0) others.push(OUTCOME);
  return new Set([...others, ...edits, ...(data.reasons ? edits.map((name) => `reason_${name}`) : [])]);
}

function isEmpty(field: Field): boolean {
  return !startsVisibly(field.value) && isBlank(field.text);
}

function labelOf({ name, kind, author, images }: Field): string {
  const label = kind === "observation" && author === "user" ? "user's reply" : storable(name);
  return images?.length ? `${label} (images not shown: ${images.length})` : label;
}
