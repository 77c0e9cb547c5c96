import type { StepSearch } from "@tracemend/core";
import { type FormatName, previewRows, type Rows } from "@tracemend/rows";
import { type Deck, deckOf } from "./cards.js";
import type { Subject } from "./check-entry.js";
import { type Draft, draftOf, type EditorValue, withoutReport } from "./draft.js";
import { type History, historyOf, record, redo, undo } from "./history.js";
import { withMarksAskedAgain } from "./marks.js";
import { type Review, reviewer } from "./review.js";

export interface Typing {
  at: number;
  composing: boolean;
}

/** The one thing that changes: which draft is current, and what follows from it. */
export class Session {
  history!: History<Draft>;
  review!: Review;
  deck!: Deck;
  /** What a replay found out about the recorded run. It outlasts its report, which the first edit takes away. */
  search: StepSearch | undefined;
  private made: { review: Review; format: FormatName; rows: Rows } | undefined;
  private readonly reviewOf: (draft: Draft) => Review;

  constructor(
    readonly subject: Subject,
    value?: Partial<EditorValue>,
    /** The format whose rows the preview and the warnings are about. */
    public format: FormatName = "trajectory",
  ) {
    this.reviewOf = reviewer(subject);
    this.load(value);
  }

  get draft(): Draft {
    return this.history.present.value;
  }

  /** What an export makes of the edits that fit. */
  get rows(): Rows {
    const { review, format, made } = this;
    if (made?.review === review && made.format === format) return made.rows;
    const { revision, labels, value } = review;
    const { intent, replay } = value;
    const edited = { revision, labels, intent, replay, traceId: revision.original.id, annotator: "" };
    this.made = { review, format, rows: previewRows(edited, format, this.subject.fallbackTools) };
    return this.made.rows;
  }

  load(value?: Partial<EditorValue>): void {
    this.moveTo(historyOf(draftOf(value)));
    this.search = this.review.value.replay?.search;
  }

  change(draft: Draft, place: string, typing?: Typing): void {
    const value = withMarksAskedAgain(this.draft, draft, this.subject.trace);
    this.moveTo(record(this.history, { value, place, typedAt: typing?.at }, typing?.composing));
    // A report that no longer fits is let go, so that the next keys need not check it again.
    if (value.replay && !this.review.value.replay)
      this.history = { ...this.history, present: { ...this.history.present, value: withoutReport(value) } };
  }

  /** A change that brings its own marks, so none is asked for again. */
  replace(value: Draft, place: string): void {
    this.moveTo(record(this.history, { value, place }));
  }

  /** Returns where the change was made; undefined if there is none to take back or make again. */
  travel(direction: "undo" | "redo"): string | undefined {
    const from = this.history;
    const to = direction === "undo" ? undo(from) : redo(from);
    if (to === from) return undefined;
    this.moveTo(to);
    return (direction === "undo" ? from : to).present.place;
  }

  private moveTo(history: History<Draft>): void {
    this.history = history;
    this.review = this.reviewOf(history.present.value);
    this.deck = deckOf(this.review, this.deck);
  }
}
