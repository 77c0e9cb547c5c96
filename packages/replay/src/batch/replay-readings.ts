import {
  type Comparison,
  type Correction,
  hasAuthorsEdit,
  isCorrection,
  type Reading,
  type Readings,
} from "@tracemend/core";
import { pMapIterable } from "p-map";
import type { Sandbox } from "../environments/sandbox.js";
import type { EpisodeResult } from "../episodes/episode-result.js";
import { Episode } from "../episodes/episode.js";
import { revisionOf } from "../episodes/revision-of.js";
import { type Continuation, DEFAULT_MAX_TURNS } from "../models/continue-run.js";
import type { Model } from "../models/model.js";
import { continueFix } from "../sampling/measure-fix.js";
import { type ResultStore, Sampler, workKey } from "../sampling/sampler.js";
import { mostProbes, searchSteps } from "../sampling/search-steps.js";

export interface ReplayOptions {
  /** Put real results in the place of those that a person typed. */
  replaceTyped?: boolean | undefined;
  /** It writes on from each correction. */
  model?: Model | undefined;
  /** How many turns it may write in one run. */
  maxTurns?: number | undefined;
  /** How often it goes on from a corrected turn and from the original one, and from the steps of a failed run. */
  samples?: number | undefined;
  signal?: AbortSignal | undefined;
  /** @internal */
  journal?: ResultStore | undefined;
}

export interface Replayed {
  /** The reading, with its real results and its report if it has any. */
  reading: Reading;
  /** Undefined for what is not run: a corruption, a comparison, and what a reader set aside. */
  result?: EpisodeResult | Continuation | undefined;
  /** Its result is that of an earlier run, which was killed. */
  isResumed?: boolean | undefined;
  /** With `samples`: passed against failed continuations of this correction. */
  pairs?: Comparison[] | undefined;
}

/** How many finished episodes may wait, for each that runs, behind one that is slow. */
const BACKLOG = 16;

const isRun = (reading: Reading): reading is Correction =>
  isCorrection(reading) && reading.intent !== "corrupt";

/** Runs each correction as an episode, side by side, and yields every reading in the order in which it came. */
export function replayReadings(
  readings: Readings,
  sandbox: Sandbox,
  options: ReplayOptions = {},
): AsyncIterable<Replayed> {
  // One more than can run, so that the next is ready when a world comes free.
  const concurrency = sandbox.concurrency + 1;
  const { model, maxTurns, samples, replaceTyped, signal, journal } = options;
  const sampler = model && new Sampler(sandbox, { model, maxTurns, replaceTyped, signal, journal });
  const isFirstOfTrace = firstSight();

  async function replay(reading: Reading): Promise<Replayed> {
    if (!isRun(reading)) return { reading };
    const plain = (): Promise<Replayed & { result: EpisodeResult }> =>
      replayCorrection(reading, sandbox, options);
    const revision = sampler && revisionOf(reading.trace, reading, () => undefined);
    if (!sampler || !revision) return plain();
    if (hasAuthorsEdit(revision)) {
      const { result, pairs } = await continueFix(reading, revision, sampler, samples);
      if (result.status === "replayed" || result.turns > 0 || result.report)
        return { reading: withResult(reading, result), result, pairs };
      // Where the model wrote nothing, the correction keeps its recorded turns and has what a replay finds of them.
      const own = await plain();
      const { status, problem } = own.result.status === "replayed" ? result : own.result;
      return { ...own, result: { ...own.result, status, problem } };
    }
    if (samples === undefined || !isFirstOfTrace(reading)) return plain();
    const own = await plain();
    if (own.result.report?.verdict?.passed !== false) return own;
    const result = await searchSteps(reading.trace, own.result, sampler, samples);
    return { reading: withResult(reading, result), result };
  }
  return pMapIterable(readings, replay, { concurrency, backpressure: concurrency * BACKLOG });
}

/** How many requests a model may get for these readings, without retries. */
export function mostRequests(
  readings: readonly Reading[],
  { samples, maxTurns = DEFAULT_MAX_TURNS }: Pick<ReplayOptions, "samples" | "maxTurns">,
): number {
  const isFirstOfTrace = firstSight();
  let runs = 0;
  for (const correction of readings.filter(isRun)) {
    const revision = revisionOf(correction.trace, correction, () => undefined);
    if (revision && hasAuthorsEdit(revision)) runs += samples === undefined ? 1 : 2 * samples;
    else if (revision && samples !== undefined && isFirstOfTrace(correction))
      runs += samples * mostProbes(correction.trace);
  }
  return runs * maxTurns;
}

/** A run is searched once, however many people labelled it. */
function firstSight(): (correction: Correction) => boolean {
  const seen = new Set<string>();
  return ({ trace }) => seen.size < seen.add(workKey(trace, {})).size;
}

async function replayCorrection(
  correction: Correction,
  sandbox: Sandbox,
  { replaceTyped, journal }: ReplayOptions,
): Promise<Replayed & { result: EpisodeResult }> {
  const { trace } = correction;
  const key = journal && workKey(trace, correction);
  const earlier = key ? await journal.find(key) : undefined;
  if (earlier) return { reading: withResult(correction, earlier), result: earlier, isResumed: true };

  const episode = new Episode(sandbox, trace);
  try {
    const result = await episode.run(correction, { verify: true, replaceTyped });
    if (key && result.status !== "infrastructure_error") journal.add(key, result);
    return { reading: withResult(correction, result), result };
  } finally {
    await episode.close();
  }
}

function withResult(correction: Correction, { value, report }: EpisodeResult): Correction {
  const earlier = correction.replay?.run === report?.run ? correction.replay : undefined;
  // A broken environment says nothing against what a sound one found of the same run.
  if (earlier && report?.status === "infrastructure_error")
    return { ...correction, kept: undefined, ...value };
  const { continuation, samples, search } = { ...earlier, ...report };
  // What a model found of this very run was paid for, and holds as long as the environment gives the same verdict.
  const isSame =
    earlier?.environment === report?.environment && earlier?.verdict?.passed === report?.verdict?.passed;
  const replay = report && earlier ? { ...report, continuation, ...(isSame && { samples, search }) } : report;
  return { ...correction, kept: undefined, ...value, replay };
}
