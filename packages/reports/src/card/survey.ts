import {
  type Comparison,
  type Correction,
  currentReport,
  decide,
  diffText,
  editDistance,
  type Field,
  hasAuthorsEdit,
  InputError,
  isAccepted,
  knownRun,
  NOBODY,
  type ReplayReport,
  proposerOf,
  revise,
  type Revision,
  STEP_AXES,
  type StepAxis,
  stepCalls,
  type Trace,
  writerOf,
} from "@tracemend/core";
import {
  errorGroupOf,
  errorTypeOf,
  labelledErrorType,
  measuredTexts,
  readCorrectionRecord,
  type Scorer,
} from "@tracemend/exporter";
import { continuedBy, isByModel, isUnvouched } from "@tracemend/rows";
import type { DatasetFile } from "../check/dataset-files.js";
import { NameCounts } from "./blocks.js";
import { Sample } from "./sample.js";

const NOT_RECORDED = "not recorded";

const LANGUAGE_SAMPLE = { traces: 2000, characters: 500 };

const TALLIES = [
  ...[
    "formats",
    "policies",
    "tools",
    "environments",
    "toolSchemas",
    "verifiers",
    "licences",
    "endings",
    "verdicts",
  ],
  ...[
    "authors",
    "annotators",
    "reviews",
    "operations",
    "errorTypes",
    "errorsPutIn",
    "criteria",
    "labels",
    "outcomes",
    "replays",
    "continuations",
    "proposers",
    "replayEnvironments",
    "replayVerifiers",
    "repairVerdicts",
  ],
] as const;

/** A record that the report may show. */
export interface SampledRecord {
  record: string;
  file: string;
  number: number;
  split: string | null;
}

/** What the records of an export add up to. It keeps a few numbers for each, and a sample of their text. */
export class Survey {
  readonly counts = {
    /** Corrections and corruptions. */
    edited: 0,
    unedited: 0,
    comparisons: 0,
    suggested: 0,
    corrections: 0,
    corruptions: 0,
    labelled: 0,
    edits: 0,
    reasons: 0,
  };
  readonly tallies = Object.fromEntries(TALLIES.map((name) => [name, new NameCounts()])) as Record<
    (typeof TALLIES)[number],
    NameCounts
  >;
  readonly steps: number[] = [];
  readonly characters: number[] = [];
  readonly distances: number[] = [];
  /** For each pair of runs with two votes or more, the share of them against the commonest choice. */
  readonly disagreements: number[] = [];
  /** Where a verifier and an annotator both judged a run, how often they said the same. */
  readonly verifierChecks = { both: 0, same: 0 };
  readonly traces = new Set<string>();
  readonly tasks = new Sample<string>(LANGUAGE_SAMPLE.traces, 0);
  readonly examples: Sample<SampledRecord>;

  constructor(
    private readonly scorer: Scorer,
    examples: number,
    seed: number,
  ) {
    this.examples = new Sample(examples, seed);
  }

  async read(file: DatasetFile, signal: AbortSignal | undefined): Promise<void> {
    for await (const { value, number } of file.read()) {
      signal?.throwIfAborted();
      const place = { file: file.name, record: number };
      const reading = readCorrectionRecord(value, place);
      if (reading.kind === "left_out") continue;
      if (reading.kind === "problem") throw new InputError(reading.problem);
      const key = reading.kind === "comparison" ? this.addComparison(reading) : this.addCorrection(reading);
      if (key === undefined) continue;
      this.examples.offer(key, () => ({
        record: value.toString(),
        file: file.name,
        number,
        split: file.split,
      }));
    }
  }

  /** How many steps were labelled with each answer to a question. */
  answers(axis: StepAxis): [yes: number, no: number] {
    const count = (answer: boolean): number => this.tallies.labels.get(`${axis} ${answer}`) ?? 0;
    return [count(true), count(false)];
  }

  /** Returns its key in the sample. */
  private addComparison(comparison: Comparison): string {
    const { a, b, criterion, votes, negative } = comparison;
    for (const trace of [a, b]) this.addTrace(trace);
    this.counts.comparisons++;
    this.tallies.criteria.add(criterion ?? "none named");
    for (const { annotator } of votes) this.tallies.annotators.add(annotator);
    const { disagreement } = decide(comparison);
    if (disagreement !== undefined) this.disagreements.push(disagreement);
    return JSON.stringify([a.id, b.id, criterion, negative?.detail]);
  }

  /** Returns its key in the sample, if it has edits to show. */
  private addCorrection(correction: Correction): string | undefined {
    const { trace, annotator, edits, confirmed, kept, labels, intent, place } = correction;
    const revised = revise(trace, edits, confirmed, kept);
    if (!revised.ok) throw new InputError({ ...place, ...revised.problem });
    const { revision } = revised;
    this.addTrace(trace);
    this.addLabels(correction);
    const replay = currentReport(correction.replay, revision);
    if (replay) this.addReplay(replay, hasAuthorsEdit(revision));
    this.scorer.add({ revision, traceId: trace.id, annotator, labels, intent, replay });
    if (annotator !== NOBODY && correction.kind !== "proposal") this.tallies.annotators.add(annotator);
    if (!hasAuthorsEdit(revision)) {
      const errorType = labelledErrorType(labels);
      if (errorType !== undefined) this.tallies.errorTypes.add(errorGroupOf(errorType));
      return void this.counts.unedited++;
    }
    this.addEdits(revision, correction);
    if (intent !== "corrupt") this.addModelTurns(revision, replay);
    return JSON.stringify([trace.id, annotator]);
  }

  private addTrace(trace: Trace): void {
    if (this.traces.size === this.traces.add(trace.id).size) return;
    const { tallies } = this;
    const run = knownRun(trace);
    const { environment, toolSchema, policy, verifier, licence, ending, passed } = run;
    tallies.formats.add(trace.format.name);
    tallies.policies.add(policy ?? NOT_RECORDED);
    tallies.environments.add(environment ?? NOT_RECORDED);
    tallies.toolSchemas.add(toolSchema ?? (trace.tools ? "the tool list itself" : NOT_RECORDED));
    tallies.endings.add(ending?.replace("_", " ") ?? NOT_RECORDED);
    tallies.verdicts.add(passed === undefined ? "no verdict" : passed ? "passed" : "failed");
    if (verifier !== undefined || passed !== undefined) tallies.verifiers.add(verifier ?? NOT_RECORDED);
    if (licence !== undefined) tallies.licences.add(licence);
    for (const { call } of trace.steps.flatMap(stepCalls)) tallies.tools.add(call.name);
    this.steps.push(trace.steps.length);
    this.characters.push(lengthOf(fieldsOf(trace, trace)));
    // A copy, since V8 keeps the whole text in memory for a slice of it.
    this.tasks.offer(trace.id, () => structuredClone(trace.task.text.slice(0, LANGUAGE_SAMPLE.characters)));
  }

  private addReplay({ status, environment, verdict }: ReplayReport, isRepair: boolean): void {
    const { tallies } = this;
    tallies.replays.add(status.replace("_", " "));
    tallies.replayEnvironments.add(environment ?? NOT_RECORDED);
    if (!verdict || !isRepair) return;
    tallies.replayVerifiers.add(verdict.version ?? NOT_RECORDED);
    tallies.repairVerdicts.add(verdict.passed ? "passed" : "failed");
  }

  private addModelTurns(revision: Revision, replay: ReplayReport | undefined): void {
    const { authors, continuations } = this.tallies;
    for (const change of revision.changes.filter(isByModel)) {
      const fields =
        change.op === "insert" ? change.after.fields : change.op === "replace" ? [change.after] : [];
      const length = lengthOf(fields.filter(({ author }) => author === "model"));
      authors.add("model", -length);
      authors.add("continued", length);
      const voucher = isAccepted(change.edit) ? "accepted by a person" : "passed by a verifier";
      continuations.add(
        `${continuedBy({ replay })}: ${isUnvouched(change, { replay }) ? "not learned" : voucher}`,
      );
    }
  }

  private addLabels({ trace, labels }: Correction): void {
    if (!labels) return;
    this.counts.labelled++;
    for (const label of labels.steps) {
      for (const axis of STEP_AXES)
        if (label[axis] !== undefined) this.tallies.labels.add(`${axis} ${label[axis]}`);
    }
    if (labels.outcome === undefined) return;
    this.tallies.outcomes.add(labels.outcome);
    const { passed } = knownRun(trace);
    this.verifierChecks.both += Number(passed !== undefined);
    this.verifierChecks.same += Number(passed === (labels.outcome === "success"));
  }

  private addEdits(revision: Revision, { labels, intent, origin, review }: Correction): void {
    const { counts, tallies } = this;
    counts.edited++;
    const isCorruption = intent === "corrupt";
    if (isCorruption) counts.corruptions++;
    else counts.corrections++;
    if (!isCorruption && origin) {
      counts.suggested++;
      tallies.proposers.add(proposerOf(origin));
    }
    tallies.reviews.add(review?.replace("_", " ") ?? "not reviewed");
    const errorTypes = isCorruption ? tallies.errorsPutIn : tallies.errorTypes;
    errorTypes.add(errorGroupOf(errorTypeOf({ revision, labels, intent })));
    const steps = revision.steps.map(({ step }) => step);
    // A corruption's text is never learned, so it has no share in who wrote the corrected traces.
    const learned = isCorruption
      ? []
      : fieldsOf(revision.original, { steps, finalAnswer: revision.finalAnswer });
    for (const field of learned) tallies.authors.add(field.author, lengthOf([field]));
    for (const revised of isCorruption ? [] : revision.steps) {
      for (const field of revised.step.observations.filter(
        (one) => writerOf(revised, one) === "environment",
      )) {
        tallies.authors.add(field.author, -field.text.length);
        tallies.authors.add("replayed", field.text.length);
      }
    }
    for (const change of revision.changes.filter(({ edit }) => !edit.writer)) {
      const [before, after] = measuredTexts(change, revision);
      counts.edits++;
      counts.reasons += Number(Boolean(change.edit.reason?.trim()));
      tallies.operations.add(change.op === "replace" ? `replace ${change.after.kind}` : change.op);
      tallies.criteria.add(change.edit.criterion ?? "none named");
      this.distances.push(editDistance(before, after).chars);
      if (isCorruption) continue;
      if (change.op === "replace" ? !isKept(change.after, revision) : change.op !== "insert") continue;
      const typed = diffText(before, after).reduce(
        (sum, { op, text }) => sum + (op === "insert" ? text.length : 0),
        0,
      );
      const author = change.op === "replace" ? change.after.author : "model";
      tallies.authors.add(author, -typed);
      tallies.authors.add(`${origin ? "suggested" : "typed"} for ${author}`, typed);
    }
  }
}

function isKept(field: Field, { steps, finalAnswer }: Revision): boolean {
  return field === finalAnswer || steps.some(({ changed }) => changed.includes(field));
}

function fieldsOf({ prompt }: Trace, { steps, finalAnswer }: Pick<Trace, "steps" | "finalAnswer">): Field[] {
  return [...prompt, ...steps.flatMap(({ fields }) => fields), ...(finalAnswer ? [finalAnswer] : [])];
}

function lengthOf(fields: readonly Field[]): number {
  return fields.reduce((sum, { text }) => sum + text.length, 0);
}
