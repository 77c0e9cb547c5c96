import { type EditOptions, questionsOf, type Trace } from "@tracemend/core";
import { controlNamed, isCheckbox, NOTE_ONLY, CHANGES_ONLY, PAGED_ANSWER, STEP_LISTS } from "../controls.js";
import { type Card, type PageData, type Row } from "./page-data.js";

/** From about this many steps on, the full cards take seconds to open. */
export const LONG_STEPS = 50;

export const isLong = ({ steps }: Trace): boolean => steps.length > LONG_STEPS;

/** The page of a long trace has no place for what is asked of each step or each edit. */
export function canBePaged(options: EditOptions): boolean {
  const { axes, errorTypes, criteria, confidences } = questionsOf(options);
  return (
    !options.requireReasonOnEdit &&
    [axes, errorTypes, criteria, confidences].every(({ length }) => length === 0)
  );
}

/** All that a project of an earlier release shows of such a task. Its empty title makes a later config skip it. */
const NEEDS_CONFIG: Card = {
  title: "",
  before: [
    {
      label: "This trace cannot be shown",
      text: "It needs the page for long traces. Ask the project's owner to paste the labeling config that was written with this task.",
    },
  ],
};

/** The same page, laid out for a long trace. See `pagedTags`. */
export function pagedData(data: PageData): PageData {
  const { title, before, answer } = data.cards.at(-1)! as Card & { answer?: Row[] };
  const steps = data.cards.slice(0, -1);
  const recordedAnswer = textOf((before ?? answer)?.[0]);
  const paged = {
    transcript: [...steps.map(transcriptOf), ...(recordedAnswer ? [`${title}\n${recordedAnswer}`] : [])],
    cards: [...steps.map(boxesOf), { title: "After the last step" }],
    answer: answer?.map((row) => ({ ...row, label: row.label || "final answer" })),
  };
  return { ...data, cards: [{ ...NEEDS_CONFIG, paged: [paged] }] };
}

/** The controls of that page, from those of the full cards. */
export function pagedControls(usual: ReadonlySet<string>): Set<string> {
  const isShared = (name: string): boolean =>
    name === CHANGES_ONLY ||
    name === NOTE_ONLY ||
    (name !== "final_answer" && !isCheckbox(controlNamed(name)));
  return new Set([...[...usual].filter(isShared), ...STEP_LISTS, PAGED_ANSWER]);
}

const textOf = (row: Row | undefined): string =>
  typeof row?.text === "object" ? row.text.string! : (row?.text ?? "");

const isResultSlot = (key: string): boolean => key.startsWith("seen");
const isSlot = (key: string): boolean => key.startsWith("box") || isResultSlot(key);

function transcriptOf(card: Card): string {
  let text = card.title;
  // A card's keys are in the order of the step's fields.
  for (const [key, rows] of Object.entries(card)) {
    if (key !== "before" && key !== "after" && !isSlot(key)) continue;
    for (const row of (rows as (Row | Row[])[]).flat()) {
      const shown = textOf(row);
      if (shown !== "") text += `\n${row.label}: ${shown}`;
    }
  }
  return text;
}

/** A result's box starts empty, and its text is in the transcript. */
function boxesOf(card: Card): Card {
  const boxes: Card = { title: card.title };
  const labelOnly = (row: Row | Row[]): unknown =>
    Array.isArray(row) ? row.map(labelOnly) : { label: row.label };
  for (const [key, rows] of Object.entries(card))
    if (isSlot(key)) boxes[key] = isResultSlot(key) ? (rows as Row[]).map(labelOnly) : rows;
  if (card.more_boxes ?? card.more_seen) boxes.more = [1];
  return boxes;
}
