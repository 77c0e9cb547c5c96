import {
  FIELD_NO,
  OBSERVATION_NO,
  PAGED_ANSWER,
  PAGED_ANSWER_REMOVED,
  STEP_LISTS,
  type StepList,
  TASK_TAG,
} from "../controls.js";
import { slotKey } from "./page-data.js";
import { box, checkbox, PLACEHOLDERS, stepObject, text, view, when } from "./tags.js";
import type { XmlTag } from "./xml.js";

// The server demands of every task the key before the first bracket of a box's value, and all tasks have `cards`.
const PAGED = "$page.cards[0].paged[0]";

/** True of a long trace's task. */
export const IF_PAGED = "$page.cards[0].paged";
/** True of any other task, those of earlier releases too: a Repeater takes a title's first letter for a list of one. */
export const UNLESS_PAGED = "$page.cards[0].title[0]";

// Other flags than the full cards have, since the server wants the names to differ as they are written.
const STEP = "{{at}}";
const NUMBER = "{at}";
const CARD = `${PAGED}.cards[${STEP}]`;
const STEP_TAG = `step_${STEP}`;

const LIST_TITLES: Record<StepList, string> = {
  steps_deleted: "Delete steps",
  steps_cut: "End the run after step",
  steps_without_thought: "Remove the thought of steps",
  steps_still_true: "Result is still true in steps",
  steps_kept: "Keep steps",
  steps_kept_with_rest: "The rest still holds from step",
};

/**
 * The page of a long trace: all of it to read, and beside that the boxes of one step at a time. Label Studio draws
 * only that step, but builds the tags of all, at about half a millisecond each. So a step has as few as it can.
 */
export function pagedTags(bases: readonly string[]): XmlTag {
  const transcript: XmlTag = [
    "Repeater",
    { on: `${PAGED}.transcript`, indexFlag: "{{row}}" },
    text(`${PAGED}.transcript[{{row}}]`),
  ];
  const lists = STEP_LISTS.map((name) =>
    view("tm-list", text(LIST_TITLES[name]), box(name, TASK_TAG, { rows: "1", maxSubmissions: "99" })),
  );
  return when(
    IF_PAGED,
    view(
      "tm-paged",
      view("tm-transcript", transcript),
      view(
        "tm-desk",
        view("tm-step", [
          "Repeater",
          { on: `${PAGED}.cards`, indexFlag: STEP, mode: "pagination" },
          ...card(bases),
        ]),
        view("tm-lists", ...lists),
        when(
          `${PAGED}.answer`,
          view(
            "tm-answer",
            ...labelled(`${PAGED}.answer[0]`, PAGED_ANSWER, TASK_TAG, false),
            checkbox(PAGED_ANSWER_REMOVED, TASK_TAG, "Remove this text"),
          ),
        ),
      ),
    ),
  );
}

function card(bases: readonly string[]): XmlTag[] {
  const slot = (base: string, isObservation: boolean): XmlTag[] =>
    labelled(`${CARD}.${slotKey(base, isObservation, false)}[0]`, `${base}_${STEP}`, STEP_TAG, isObservation);
  const numbered = (base: string, isObservation: boolean): XmlTag => {
    const list = `${CARD}.${slotKey(base, isObservation, true)}`;
    const tags = labelled(`${list}[${NUMBER}][0]`, `${base}${NUMBER}_${STEP}`, STEP_TAG, isObservation);
    return ["Repeater", { on: list, indexFlag: NUMBER }, when(`${list}[${NUMBER}]`, ...tags)];
  };
  return [
    stepObject(STEP_TAG, CARD),
    text(`${CARD}.title`),
    ...bases.flatMap((base) => slot(base, false)),
    ...slot("observation", true),
    when(
      `${CARD}.more`,
      ...[...bases, FIELD_NO].map((base) => numbered(base, false)),
      ...["observation", OBSERVATION_NO].map((base) => numbered(base, true)),
    ),
    box(`insert_${STEP}`, STEP_TAG, {
      placeholder: PLACEHOLDERS.insert.replace("here", "before this one"),
      maxSubmissions: "99",
    }),
  ];
}

/** A style hides the box if the label is empty, which takes fewer tags than a condition. */
function labelled(row: string, name: string, toName: string, isObservation: boolean): XmlTag[] {
  const attributes: Record<string, string> = isObservation
    ? { placeholder: PLACEHOLDERS.result }
    : { value: `${row}.text`, placeholder: PLACEHOLDERS.field };
  return [text(`${row}.label`), box(name, toName, attributes)];
}
