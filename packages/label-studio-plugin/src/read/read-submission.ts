import {
  type Correction,
  InputError,
  isFieldName,
  type Json,
  LEFT_OUT,
  NOTE,
  type Place,
  type Problem,
  problemOf,
  type Reading,
  type TraceOptions,
} from "@tracemend/core";
import { annotatorOf } from "../annotation/annotator.js";
import { enteredTexts, type Result } from "../annotation/results.js";
import { controlNamed } from "../controls.js";
import { refuseLostEdits, refuseLostTrace } from "./losses.js";
import { controlFor, mappedResults } from "./mapping/controls.js";
import { mappedTrace } from "./mapping/data.js";
import { IGNORE, type Mapping } from "./mapping/mapping.js";
import { predictedOrigin } from "./page-results.js";
import { isPairwise, readPairwise } from "./pairwise.js";
import { type AnnotationEdits, readEdits } from "./read-edits.js";
import type { Submission } from "./submission.js";
import { readTaskData, type TaskData } from "./task-data.js";

/** The `code` of the problem that an annotation has none of our controls. */
const NO_CONTROL_MATCHES = "no_control_matches";

export interface ReadOptions extends TraceOptions {
  /** For a project with names of its own. */
  mapping?: Mapping | undefined;
  /** For tasks that tracemend did not make. Its own store their intent. */
  intent?: Correction["intent"];
  /** Names annotators by e-mail address where the export has one. */
  emails?: boolean | undefined;
}

/** Told of each annotation that shows whether the project's names are understood. */
export type OnFit = (submission: Submission, fits: boolean, problem?: Problem) => void;

/** One reading for each submission, whatever shape it came in. */
export function readSubmissions(
  submissions: readonly Submission[],
  options: ReadOptions,
  { file, record }: Place,
  onFit?: OnFit,
): Reading[] {
  let parsed: { from: Json; data: TaskData } | undefined;
  const read = (submission: Submission): Reading | Reading[] => {
    const { time, version, review, prediction, lost } = submission;
    if (submission.leftOut !== undefined) {
      const reading = { kind: "left_out", reason: submission.leftOut } as const;
      return version ? { ...reading, time, version } : reading;
    }
    const place = { file, record, task: submission.task, annotation: submission.id };
    const annotator = annotatorOf(submission.user, options.emails);
    const otherAnnotator = submission.otherUser && annotatorOf(submission.otherUser, options.emails);
    if (parsed?.from !== submission.data) parsed = undefined;
    try {
      if (isPairwise(submission, options)) {
        onFit?.(submission, true);
        const votes = readPairwise(submission, { annotator, otherAnnotator }, options);
        if (votes.length === 0) return { kind: "left_out", reason: LEFT_OUT.no_choice, time, version };
        const further = version && { ...version, continues: true };
        return votes.map((vote, at) => ({ ...vote, place, time, version: at === 0 ? version : further }));
      }
      const { data } = (parsed ??= { from: submission.data, data: dataOf(submission.data, options) });
      const { edits, confirmed, kept, labels, replay, origin, notes } = editsOf(
        submission,
        data,
        options.mapping,
        onFit,
      );
      if (lost?.traceId) notes.push(NOTE.trace_id_lost(lost.shape));
      if (lost?.updater) notes.push(NOTE.updater_lost(lost.shape));
      const correction: Correction = {
        kind: "correction",
        trace: data.trace,
        annotator,
        edits,
        confirmed,
        notes,
        place,
        time,
        review,
        origin: origin ?? (prediction && predictedOrigin(prediction)) ?? submission.origin,
        version,
      };
      if (otherAnnotator) correction.otherAnnotator = otherAnnotator;
      if (kept) correction.kept = kept;
      if (replay) correction.replay = replay;
      if (labels) correction.labels = labels;
      if ((data.intent ?? options.intent) === "corrupt") correction.intent = "corrupt";
      return correction;
    } catch (error) {
      const trace = parsed?.data.trace;
      const submitted = enteredTexts(submission.results);
      const problem = problemOf(error, {
        ...place,
        traceId: trace?.id,
        annotator,
        otherAnnotator,
        submitted,
      });
      if (problem.code !== NO_CONTROL_MATCHES)
        onFit?.(submission, trace !== undefined || submission.data.get("tracemend") !== undefined, problem);
      return { kind: "problem", problem, trace, time, version };
    }
  };
  // V8 has no quick path for `flatMap`, and every task comes through here.
  const readings: Reading[] = [];
  for (const submission of submissions) {
    const made = read(submission);
    if (Array.isArray(made)) readings.push(...made);
    else readings.push(made);
  }
  return readings;
}

function dataOf(data: Json, options: ReadOptions): TaskData {
  const paths = options.mapping?.data;
  if (!paths || data.get("tracemend")) return readTaskData(data, options);
  return { trace: mappedTrace(data, paths, options), offered: undefined };
}

function editsOf(
  submission: Submission,
  task: TaskData,
  mapping: Mapping | undefined,
  onFit: OnFit | undefined,
): AnnotationEdits {
  const { lost } = submission;
  // A task that lists its boxes was made by tracemend, and has tracemend's names.
  if (task.offered) mapping = undefined;
  const results = mapping ? mappedResults(submission.results, mapping, task.trace) : submission.results;
  const startsEmpty = mapping?.prefilled === false;
  const data = startsEmpty ? { ...task, offered: [] } : task;
  const emptyCells = (lost?.emptyCells ?? []).flatMap((name) => controlFor(name, mapping) ?? []);
  const read = readEdits(results, data);
  // In a table, a column shows that the project has a box even where this row leaves it empty.
  const matched = read.matched || emptyCells.some((name) => isMappedBox(name, data));
  if (matched) onFit?.(submission, true);
  else if (mapping?.controls.some(({ target }) => target !== IGNORE)) {
    // An answer that needs no correction may have a rating or a comment and nothing else.
    if (results.some(({ texts }) => texts?.length)) onFit?.(submission, false);
  } else if (results.length > 0) {
    onFit?.(submission, false);
    throw new InputError(noControlMatches(submission.results));
  }
  if (lost) {
    refuseLostTrace(lost);
    refuseLostEdits(lost, read, results, startsEmpty ? [] : emptyCells, data);
  }
  if (read.refilled !== undefined) throw new InputError({ ...REFILLED, field: read.refilled });
  for (const step of read.emptiedSteps ?? []) {
    if (task.version !== 1) throw new InputError({ ...EMPTIED_STEP, field: `delete_${step}` });
    read.notes.push(NOTE.emptied_step);
  }
  return read;
}

const EMPTIED_STEP = {
  code: "emptied_step",
  cause: `the step's boxes are empty, as Undo and Reset can leave them, and "Delete this step" is not ticked.`,
  remedy:
    "Open the annotation. Either tick that, or press Add in each of the step's boxes. Then press Update.",
};

const REFILLED = {
  code: "refilled_box",
  cause:
    "this box was saved empty, and holds its original text again since an Update. Label Studio can put that back unasked.",
  remedy:
    'Open the annotation. Either delete the text again, or tick "Original texts are back on purpose" at the end of the page. Then press Update.',
};

function isMappedBox(name: string, { trace }: TaskData): boolean {
  const control = controlNamed(name);
  return control.kind === "box" && (control.step === null || isFieldName(trace, control.field));
}

export function noControlMatches(results: readonly Result[]): Problem {
  const names = [...new Set(results.map(({ name }) => name))];
  return {
    code: NO_CONTROL_MATCHES,
    cause: `no control has a name that tracemend reads. Found: ${names.slice(0, 30).join(", ")}.`,
    remedy:
      "Map the names under label_studio in the configuration; `tracemend check` prints a mapping to start from. " +
      "Or name the boxes <field>_<index> (action_0, thought_3) and final_answer.",
  };
}
