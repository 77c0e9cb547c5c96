import {
  boxName,
  checkCorrection,
  type Correction,
  currentReport,
  isBlank,
  isCorrection,
  isNobodysWork,
  type Json,
  LEFT_OUT,
  NOTE,
  type NoteReason,
  type Problem,
  problemOf,
  type Reading,
  type ReplayReport,
  submittedTexts,
} from "@tracemend/core";
import { type Row, rowsOf } from "@tracemend/rows";
import { type Fingerprints, Repeats } from "../duplicates/repeats.js";
import type { StageReport } from "../manifest/manifest.js";
import { Rankings } from "../pairs/rankings.js";
import { correctionRecord } from "../records/write-record.js";
import { agreedPart } from "../select/annotators/agreed.js";
import type { Stage } from "../stage.js";
import { outcomeOfComparison } from "./comparison-outcome.js";
import type { ExportSettings } from "./options.js";
import { type AnnotationOutcome, usable } from "./outcome.js";
import { withReplayTools } from "./replay-tools.js";

/** The stage that checks each annotation, and makes its record and its rows. */
export class MakeRows implements Stage<Reading, AnnotationOutcome, Fingerprints> {
  private readonly repeats = new Repeats();
  private readonly rankings = new Rankings();

  constructor(private readonly settings: ExportSettings) {}

  take(reading: Reading): AnnotationOutcome[] {
    if (isCorrection(reading)) return [outcomeOf(reading, this.settings, this.repeats)];
    if (reading.kind !== "comparison") return [reading];
    const outcome = outcomeOfComparison(reading, this.settings);
    if (outcome.kind !== "problem") this.rankings.add(reading);
    return [outcome];
  }

  report(): StageReport {
    const rankings = this.rankings.report();
    return rankings.length > 0 ? { rankings } : {};
  }

  state(): Fingerprints {
    return this.repeats.fingerprints;
  }

  accepts(fingerprints: Fingerprints): boolean {
    return this.repeats.accepts(fingerprints);
  }

  merge(fingerprints: Fingerprints): void {
    this.repeats.merge(fingerprints);
  }
}

function outcomeOf(reading: Correction, settings: ExportSettings, repeats: Repeats): AnnotationOutcome {
  const traceId = repeats.idOf(reading.trace);
  let outcome: AnnotationOutcome;
  try {
    outcome = outcomeOfCorrection(reading, traceId, settings, repeats);
  } catch (error) {
    outcome = { kind: "problem", problem: problemOf(error) };
  }
  if (outcome.kind !== "problem") return outcome;
  const { place, annotator, otherAnnotator, edits } = reading;
  return {
    kind: "problem",
    problem: {
      ...place,
      ...outcome.problem,
      traceId,
      annotator,
      otherAnnotator,
      submitted: submittedTexts(edits),
    },
  };
}

function outcomeOfCorrection(
  correction: Correction,
  traceId: string,
  settings: ExportSettings,
  repeats: Repeats,
): AnnotationOutcome {
  const { trace, annotator, labels, intent, forbidden, origin, kind } = correction;
  const checked = checkCorrection(correction, settings);
  if (!checked.ok) return { kind: "problem", problem: checked.problem };
  const { revision } = checked;
  const replay = currentReport(correction.replay, revision);
  if (replay?.status === "contradicted") return { kind: "problem", problem: contradiction(replay) };
  settings = withReplayTools(settings, replay);
  // The environment has checked the calls against its own tools.
  const uncheckedCalls = replay?.tools ? 0 : checked.uncheckedCalls;

  const repeat = repeats.check(traceId, annotator, revision, correction);
  if (repeat === "same") return { kind: "left_out", reason: LEFT_OUT.duplicate };
  if (repeat === "different") {
    const problem = {
      cause:
        "this annotator has another, different correction of the same trace, which came first and was exported.",
      remedy: "Pass only the newest export of a project, or delete one of the two annotations.",
    };
    return { kind: "problem", problem };
  }

  const edited = { revision, traceId, annotator, labels, intent, forbidden, replay, origin, kind };
  const record = correctionRecord(edited, correction);
  const notes = (correction.notes?.slice() ?? []) as NoteReason[];
  if (correction.otherAnnotator !== undefined) notes.push(NOTE.two_annotators);
  if (correction.replay && !replay) notes.push(NOTE.outdated_replay);
  for (const name of trace.unread ?? []) notes.push(NOTE.unread_text(name));
  if (traceId !== trace.id) notes.push(NOTE.repeated_id);
  for (let count = 0; count < uncheckedCalls; count++) notes.push(NOTE.unchecked_call);
  for (const { edit } of revision.changes) {
    if (settings.requireReasonOnEdit && !edit.writer && isBlank(edit.reason ?? ""))
      notes.push(NOTE.missing_reason);
  }
  const agreedSteps = revision.changes.length > 0 ? correction.agreed?.steps : undefined;
  const part = agreedSteps === undefined ? undefined : agreedPart(revision, agreedSteps);
  const rows = rowsOf(edited, settings, part && { ...edited, revision: part.revision, replay: undefined });
  if (part) {
    rows.unused.push(...part.unused.filter(({ change }) => !isNobodysWork(change.edit)));
    notes.push(NOTE.ends_at_disagreement);
  }
  if (settings.sft === "edit" && multiplies(rows.rows, trace.source)) notes.push(NOTE.repeated_prompts);
  rows.notes = notes.concat(rows.notes);
  return usable(edited, record, rows);
}

const MANY_TIMES = 100;

function multiplies(rows: readonly Row[], source: Json): boolean {
  if (rows.length < MANY_TIMES) return false;
  const size = rows.flatMap(({ pieces }) => pieces).reduce((sum, { length }) => sum + length, 0);
  return size > MANY_TIMES * source.bytes.length;
}

function contradiction({ differing }: ReplayReport): Problem {
  return {
    field: differing?.[0] && boxName(differing[0]),
    cause: "the environment does not give the result that was typed here.",
    remedy: "Take back the typed result and replay again, or replay with --replace-typed.",
  };
}
