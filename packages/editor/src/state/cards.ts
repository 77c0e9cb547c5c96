import {
  type Edit,
  type Field,
  fieldAt,
  observationsAnswering,
  followsCut,
  isAnswerOutdated,
  outdatedFields,
  type RevisedStep,
  type StepLabel,
  type Trace,
} from "@tracemend/core";
import { type CheckedEntry, isEdit } from "./check-entry.js";
import { keyOf } from "./draft.js";
import type { Review } from "./review.js";
import { tryField } from "./try-field.js";

/** All that varies in one card. */
export interface Card {
  key: string;
  kind: "recorded" | "inserted" | "answer";
  /** The step of the original, or the one that an inserted step goes before. */
  index: number;
  entries: CheckedEntry[];
  /** The names of the observations that are marked as still true. */
  confirmed: string[];
  /** Those of them that an environment gave again for the changed call, and no person ticked. */
  rerun: string[];
  /** `behind` lies after the end of the training row; `cut` after the end of the trace. */
  fate: "kept" | "deleted" | "cut" | "behind";
  endsRow: boolean;
  /**
   * Set if the model wrote it for a history that the edits changed. With `outdated thought`, a person rewrote its
   * action, and only the thought is in question.
   */
  history: "outdated" | "outdated thought" | "kept" | undefined;
  /** How far the person's own Keep on this card reaches. */
  mark: "turn" | "rest" | undefined;
  /** It is written after the place at which the person ended the recorded run. */
  followsCut: boolean;
  /** For a result in a step of its own: the names of its observations that answer a changed action. */
  answersOld: string[];
  label: StepLabel | undefined;
  /** Its label keeps it out of training. */
  barred: boolean;
}

/** The step as an edit or a mark names it. */
export const stepOf = (card: Card): number | null => (card.kind === "answer" ? null : card.index);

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
  const revised = new Map(revision.steps.filter(({ inserted }) => !inserted).map((one) => [one.index, one]));
  const marks = new Map(
    value.kept?.map(({ step, rest }) => [step ?? count, rest ? "rest" : "turn"] as const),
  );
  const answerHistory = isAnswerOutdated(revision)
    ? "outdated"
    : revision.finalAnswer && revision.answer.history === "kept"
      ? "kept"
      : undefined;
  const removed = new Set(revision.removed);
  const cards: Card[] = [];
  let behind = false;
  const add = (card: Omit<Card, "fate">, deleted = false): void => {
    const isCut = cut !== undefined && card.index > cut && !card.followsCut;
    const fate = isCut ? "cut" : deleted ? "deleted" : behind ? "behind" : "kept";
    // In a corruption the later turns are on the rejected side, and behind the row's end they are on neither.
    const history = fate === "kept" && value.intent !== "corrupt" ? card.history : undefined;
    cards.push({ ...card, fate, history });
    behind ||= card.endsRow;
  };
  const isAfterCut = (edit: Edit): boolean =>
    cut !== undefined && (edit.step ?? count) > cut && followsCut(edit, cut, trace);
  for (let index = 0; index <= count; index++) {
    const here = byStep.get(index) ?? [];
    for (const entry of here.filter(({ newStep }) => newStep)) {
      const endsRow = last?.inserted === true && entry.edit === last.changes[0]!.edit;
      const unmarked = { confirmed: [], rerun: [], answersOld: [], label: undefined, barred: false };
      const standing = { history: undefined, mark: undefined, followsCut: isAfterCut(entry.edit) };
      add({ key: entry.key, kind: "inserted", index, entries: [entry], endsRow, ...unmarked, ...standing });
    }
    const confirmed = value.confirmed.filter(({ step }) => step === index).map(({ field }) => field);
    const own = revised.get(index);
    const card = {
      key: `step:${index}`,
      kind: index < count ? ("recorded" as const) : ("answer" as const),
      index,
      entries: here.filter(({ newStep }) => !newStep),
      confirmed,
      rerun: value.confirmed.filter(({ step, writer }) => step === index && writer).map(({ field }) => field),
      answersOld: own?.isResult ? [...own.stale.map(({ name }) => name), ...confirmed] : [],
      label: labels.get(index),
      barred: barred.includes(index),
      endsRow: last?.index === index && !last.inserted,
      history: index < count ? own && historyOf(own) : answerHistory,
      mark: marks.get(index),
      followsCut: index === count && cut !== undefined,
    };
    add(card, removed.has(index));
  }
  const before = new Map(earlier?.cards.map((card) => [card.key, card]));
  const reused = (card: Card, old = before.get(card.key)): Card => (old && isSame(old, card) ? old : card);
  // What is written after a cut stands right behind it, and the steps that it removed come last.
  const ordered = [
    ...cards.filter(({ fate }) => fate !== "cut"),
    ...cards.filter(({ fate }) => fate === "cut"),
  ];
  return { cards: ordered.map((card) => reused(card)), strays };
}

function historyOf(step: RevisedStep): Card["history"] {
  if (step.history === "recorded") return undefined;
  const outdated = outdatedFields({ ...step, history: "outdated" });
  if (outdated.length === 0) return undefined;
  if (step.history === "kept") return "kept";
  const isRewritten = step.changed.some(({ kind }) => kind === "action");
  return isRewritten && outdated.every(({ kind }) => kind === "thought") ? "outdated thought" : "outdated";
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
