import {
  type Field,
  fieldAt,
  observationsAnswering,
  problemOf,
  type StepLabel,
  type Trace,
} from "@tracemend/core";
import { type CheckedEntry, isEdit } from "./check-entry.js";
import { keyOf } from "./draft.js";
import type { Review } from "./review.js";

/** All that varies in one card. */
export interface Card {
  key: string;
  kind: "recorded" | "inserted" | "answer";
  /** The step of the original, or the one that an inserted step goes before. */
  index: number;
  entries: CheckedEntry[];
  /** The names of the observations that are marked as still true. */
  confirmed: string[];
  /** `behind` lies after the end of the training row; `cut` after the end of the trace. */
  fate: "kept" | "deleted" | "cut" | "behind";
  endsRow: boolean;
  /** For a result in a step of its own: the names of its observations that answer a changed action. */
  answersOld: string[];
  label: StepLabel | undefined;
  /** Its label keeps it out of training. */
  barred: boolean;
}

export interface Deck {
  cards: readonly Card[];
  /** Edits of a loaded value for which the trace has no place. */
  strays: readonly CheckedEntry[];
}

/** The cards of a review. One that has not changed since `earlier` is the same object. */
export function deckOf({ entries, revision, end, value, barred }: Review, earlier?: Deck): Deck {
  const { original: trace, cut } = revision;
  const count = trace.steps.length;
  const strays = entries.filter((entry) => !hasPlace(trace, entry));
  const byStep = new Map<number, CheckedEntry[]>();
  for (const entry of entries) {
    const index = entry.edit.step ?? count;
    if (!strays.includes(entry)) byStep.set(index, [...(byStep.get(index) ?? []), entry]);
  }
  const last = end === undefined ? undefined : revision.steps[end];
  const labels = new Map(value.labels?.steps.map((label) => [label.step ?? count, label]));
  const results = new Map(revision.steps.filter(({ isResult }) => isResult).map((one) => [one.index, one]));
  const lastInserted = revision.changes.find(
    (change) => change.op === "insert" && change.after === last?.step,
  );
  const removed = new Set(revision.removed);
  const cards: Card[] = [];
  let behind = false;
  const add = (card: Omit<Card, "fate">, deleted = false): void => {
    const isCut = cut !== undefined && card.index > cut;
    cards.push({ ...card, fate: isCut ? "cut" : deleted ? "deleted" : behind ? "behind" : "kept" });
    behind ||= card.endsRow;
  };

  for (let index = 0; index <= count; index++) {
    const here = byStep.get(index) ?? [];
    for (const entry of here.filter(({ newStep }) => newStep)) {
      const endsRow = entry.edit === lastInserted?.edit;
      const unmarked = { confirmed: [], answersOld: [], label: undefined, barred: false };
      add({ key: entry.key, kind: "inserted", index, entries: [entry], endsRow, ...unmarked });
    }
    const confirmed = value.confirmed.filter(({ step }) => step === index).map(({ field }) => field);
    const result = results.get(index);
    const card = {
      key: `step:${index}`,
      kind: index < count ? ("recorded" as const) : ("answer" as const),
      index,
      entries: here.filter(({ newStep }) => !newStep),
      confirmed,
      answersOld: result ? [...result.stale.map(({ name }) => name), ...confirmed] : [],
      label: labels.get(index),
      barred: barred.includes(index),
      endsRow: last?.index === index && !last.inserted,
    };
    add(card, removed.has(index));
  }
  const before = new Map(earlier?.cards.map((card) => [card.key, card]));
  const reused = (card: Card, old = before.get(card.key)): Card => (old && isSame(old, card) ? old : card);
  return { cards: cards.map((card) => reused(card)), strays };
}

function isSame(a: Card, b: Card): boolean {
  return (Object.keys(a) as (keyof Card)[]).every((name) => {
    const [left, right] = [a[name], b[name]];
    if (name === "label") return JSON.stringify(left) === JSON.stringify(right);
    if (!Array.isArray(left) || !Array.isArray(right)) return left === right;
    return left.length === right.length && left.every((item, index) => item === right[index]);
  });
}

function hasPlace(trace: Trace, { key, edit }: CheckedEntry): boolean {
  if (edit.op === "insert") return edit.step <= trace.steps.length;
  if (key !== keyOf(edit)) return false;
  return edit.op === "replace"
    ? Boolean(tryField(trace, edit.step, edit.field))
    : edit.step < trace.steps.length;
}

function tryField(trace: Trace, step: number | null, name: string): Field | undefined {
  try {
    return fieldAt(trace, step, name);
  } catch (error) {
    return void problemOf(error);
  }
}

/** A recorded step's fields, with those it lacks that `names` or an edit would fill in. Thoughts come first. */
export function fieldsOf(trace: Trace, { index, entries }: Card, names: readonly string[]): Field[] {
  const step = trace.steps[index]!;
  const edited = entries.flatMap(({ edit }) => (edit.op === "replace" ? [edit.field] : []));
  const added = [...new Set([...(step.plain.type === "string" ? [] : names), ...edited])]
    .filter((name) => !step.field(name))
    .flatMap((name) => tryField(trace, index, name) ?? []);
  const isThought = ({ kind }: Field): boolean => kind === "thought";
  return [...added.filter(isThought), ...step.fields, ...added.filter((field) => !isThought(field))];
}

/** The observations whose action has changed. Broken JSON counts, so that the mark holds still as one types. */
export function questioned(trace: Trace, { index, entries, answersOld }: Card): Field[] {
  const changed = entries
    .filter(isEdit)
    .flatMap(({ edit }) => (edit.op === "replace" ? [fieldAt(trace, index, edit.field)] : []));
  const step = trace.steps[index]!;
  return [...observationsAnswering(step, changed), ...answersOld.flatMap((name) => step.field(name) ?? [])];
}
