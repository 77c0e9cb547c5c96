import {
  applyEdits,
  barredSteps,
  type Comparison,
  type Correction,
  currentReport,
  outdatedFields,
  proposerOf,
  type Revision,
  type Trace,
} from "@tracemend/core";
import { revisionOf } from "../episodes/revision-of.js";
import type { EditsAndMarks } from "../episodes/write-results.js";
import type { Continuation } from "../models/continue-run.js";
import { roomFrom, startingPoint, withoutLastModelTurns } from "../models/starting-point.js";
import { passCountOf, type Sampler, withFaultOf } from "./sampler.js";
import { turnStarts } from "./turn-starts.js";

/** What a model made of a correction. */
export interface ContinuedFix {
  /** The first continuation that passed, or else the first of all. Its report has the pass counts. */
  result: Continuation;
  /** Passed against failed continuations of the corrected run. */
  pairs: Comparison[];
}

/** Lets a model go on from a correction. With `count`, that often, and as often from the turn that it replaced. */
export async function continueFix(
  correction: Correction,
  revision: Revision,
  sampler: Sampler,
  count?: number,
): Promise<ContinuedFix> {
  const { trace, edits, confirmed = [], kept } = correction;
  const given = { edits, confirmed, ...(kept && { kept }) };
  // An earlier model's turns stay if they passed, or if a person took part as the user.
  const staysAsItIs =
    currentReport(correction.replay, revision)?.verdict?.passed === true ||
    edits.some((edit) => edit.op === "insert" && edit.writer === "model" && edit.resultWriter === "person");
  const work = staysAsItIs ? given : withoutLastModelTurns(given, trace);
  const [first] = (await sampler.samples(trace, work, 1)) as [Continuation];
  if (count === undefined || first.status !== "replayed") return { result: first, pairs: [] };

  const isFinished = first.ending === "finished";
  const [corrected, original] = await Promise.all([
    isFinished
      ? samplesFrom(withoutKeptTurns(withoutLastModelTurns(given, trace)), trace, sampler, count)
      : sampler.samples(trace, work, count, 1).then((others) => [first, ...others]),
    samplesFrom(afterOriginalTurn(revision), trace, sampler, count),
  ]);
  const chosen = (!isFinished && corrected.find(({ passed }) => passed)) || first;
  const faulty = withFaultOf(chosen, [...corrected, ...original]);
  if (faulty) return { result: faulty, pairs: [] };
  const model = sampler.options.model.name;
  const samples = { model, corrected: passCountOf(corrected), original: passCountOf(original) };
  return {
    result: { ...chosen, report: { ...chosen.report!, samples } },
    pairs: pairsAmong(corrected, correction, model),
  };
}

/** A run that leaves a model nothing to write has one verdict, and to repeat it would feign a narrow interval. */
function samplesFrom(
  work: EditsAndMarks,
  trace: Trace,
  sampler: Sampler,
  count: number,
): Promise<Continuation[]> {
  return sampler.samples(trace, work, startingPoint(work, revisionOf(trace, work)) ? count : 1);
}

/** The correction with no turn kept, so that the model goes on right after the last edit. */
function withoutKeptTurns({ edits, confirmed }: EditsAndMarks): EditsAndMarks {
  return { edits, confirmed: confirmed.map((mark) => ({ ...mark, writer: "environment" })) };
}

/** The recorded run up to the end of the first turn that was corrected. For the last turn, that is all of it. */
function afterOriginalTurn({ original, changes }: Revision): EditsAndMarks {
  const first = changes.find(({ edit }) => edit.writer !== "environment")!.edit;
  const step = (first.step ?? original.steps.length) + Number(first.op === "cut");
  const next = turnStarts(original).find((start) => start > step);
  return { edits: next === undefined ? [] : roomFrom(original, next), confirmed: [] };
}

/** Each different run is in one pair at most. Only a verifier's own verdicts count, not a limit that was reached. */
function pairsAmong(samples: readonly Continuation[], correction: Correction, model: string): Comparison[] {
  const { trace, annotator, otherAnnotator, time, place, origin } = correction;
  // A comparison would train, whether or not anybody accepts the proposal that both of its runs hold.
  if (correction.kind === "proposal") return [];
  const runs = (passed: boolean): Continuation[] => {
    const judged = samples.filter(({ report }) => report?.verdict?.passed === passed);
    return [...new Map(judged.map((sample) => [sample.report!.run, sample])).values()];
  };
  const [passed, failed] = [runs(true), runs(false)];
  return passed.slice(0, failed.length).flatMap(({ value }, at): Comparison | Comparison[] => {
    // A comparison holds plain runs, in which nothing says that a turn must not be learned.
    const revision = revisionOf(trace, value);
    if (revision.steps.some((step) => outdatedFields(step).length > 0)) return [];
    if (barredSteps(revision, correction, "label").length > 0) return [];
    const [a, b] = [applyEdits(trace, value.edits), applyEdits(trace, failed[at]!.value.edits)];
    if (!a.ok || !b.ok) return [];
    const negative = {
      source: "verifier" as const,
      detail: `a failed continuation by ${model}`,
      continuedBy: model,
      ...(origin && { proposedBy: proposerOf(origin) }),
      annotator,
      otherAnnotator,
    };
    return {
      kind: "comparison",
      a: a.trace,
      b: b.trace,
      criterion: "overall",
      votes: [],
      negative,
      time,
      place,
    };
  });
}
