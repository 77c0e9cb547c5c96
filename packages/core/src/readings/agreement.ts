import { revise } from "../edit/revise.js";
import { contentId } from "../json/content-id.js";
import { Json } from "../json/json.js";
import { STEP_AXES } from "../labels/labels.js";
import { flipped } from "../labels/votes.js";
import { type Alpha, krippendorffAlpha } from "../statistics/alpha.js";
import { type Comparison, runKey } from "./comparison.js";
import { type Correction, isCorrection, type Reading } from "./correction.js";

/** Krippendorff's alpha for each question that at least two annotators answered about the same thing. */
export interface AgreementReport {
  /** Whether a step, or the final answer, was edited. */
  edited_step: Alpha | null;
  /** By axis, and for `error_type` and `outcome`. */
  labels: Record<string, Alpha>;
  /** By criterion. */
  votes: Record<string, Alpha>;
}

type Value = string | boolean;
type ByQuestion = Map<string, Map<string, Map<string, Value>>>;

/** @internal What an `Agreement` has collected of corrections, as plain data. */
export interface AgreementAnswers {
  labels: ByQuestion;
  edited: Map<string, string[]>;
}

/** The answers to each question, by thing and annotator. Of two answers by one annotator the first counts. */
class Answers {
  readonly questions: ByQuestion = new Map();

  add(question: string, thing: string, annotator: string, value: Value | undefined): void {
    if (value === undefined) return;
    if (!this.questions.has(question)) this.questions.set(question, new Map());
    const things = this.questions.get(question)!;
    if (!things.has(thing)) things.set(thing, new Map());
    if (!things.get(thing)!.has(annotator)) things.get(thing)!.set(annotator, value);
  }

  alphas(): Record<string, Alpha> {
    const all = [...this.questions].map(([question, things]) => {
      return [question, krippendorffAlpha([...things.values()].map((given) => given.values()))] as const;
    });
    return Object.fromEntries(all.filter(([, { units }]) => units > 0).sort(([a], [b]) => (a < b ? -1 : 1)));
  }
}

/** Collects agreement from a stream of readings. It keeps no trace. */
export class Agreement {
  private readonly labels = new Answers();
  private readonly votes = new Answers();
  /** For each trace, a text for each annotator: a digit for each step, 1 if it was edited, then a space and the name. */
  private readonly edited = new Map<string, string[]>();

  add(reading: Reading): void {
    if (reading.kind === "comparison") this.addVotes(reading);
    else if (isCorrection(reading) && reading.annotator !== "") this.addCorrection(reading);
  }

  /** @internal */
  get answers(): AgreementAnswers {
    return { labels: this.labels.questions, edited: this.edited };
  }

  /** @internal Adds the answers about other traces. */
  merge({ labels, edited }: AgreementAnswers): void {
    for (const [question, things] of labels)
      for (const [thing, given] of things)
        for (const [annotator, value] of given) this.labels.add(question, thing, annotator, value);
    for (const [trace, marks] of edited) this.edited.set(trace, marks);
  }

  report(): AgreementReport {
    const edited = krippendorffAlpha(this.stepUnits());
    return {
      edited_step: edited.units > 0 ? edited : null,
      labels: this.labels.alphas(),
      votes: this.votes.alphas(),
    };
  }

  private *stepUnits(): Generator<string[]> {
    for (const marks of this.edited.values()) {
      for (let step = 0; marks.length > 1 && step < marks[0]!.indexOf(" "); step++)
        yield marks.map((mark) => mark[step]!);
    }
  }

  private addVotes({ a, b, criterion, votes, negative }: Comparison): void {
    if (votes.length === 0 || negative?.source === "correction" || negative?.source === "corruption") return;
    const [first, second] = [a, b].map((trace) => `${trace.id} ${runKey(trace)}`) as [string, string];
    const pair = first < second ? first + second : second + first;
    for (const vote of votes)
      this.votes.add(
        criterion ?? "unnamed",
        pair,
        vote.annotator,
        (first < second ? vote : flipped(vote)).choice,
      );
  }

  private addCorrection({ trace, annotator, edits, labels, intent }: Correction): void {
    const key = contentId(Json.from([trace.id, runKey(trace)]));
    this.labels.add("outcome", key, annotator, labels?.outcome);
    for (const label of labels?.steps ?? []) {
      for (const axis of STEP_AXES) this.labels.add(axis, `${key} ${label.step}`, annotator, label[axis]);
      this.labels.add("error_type", `${key} ${label.step}`, annotator, label.errorType);
    }
    // Where to put an error in is a free choice, on which nobody is meant to agree.
    const revised = intent === "corrupt" ? undefined : revise(trace, edits);
    if (!revised?.ok) return;
    const { length } = trace.steps;
    const marks = new Array<number>(length + Number(trace.finalAnswer !== undefined)).fill(0);
    for (const { edit } of revised.revision.changes)
      if (!edit.writer) marks[Math.min(edit.step ?? length, marks.length - 1)] = 1;
    const others = this.edited.get(key) ?? [];
    if (others.every((other) => other.slice(marks.length + 1) !== annotator))
      this.edited.set(key, others.concat([marks.join(""), annotator].join(" ")));
  }
}

/** How far annotators agree on labels, on votes and on which step they edited. */
export async function agreementOf(
  readings: AsyncIterable<Reading> | Iterable<Reading>,
): Promise<AgreementReport> {
  const agreement = new Agreement();
  for await (const reading of readings) agreement.add(reading);
  return agreement.report();
}
