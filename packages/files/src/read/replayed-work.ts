import {
  type Correction,
  isCorrection,
  isProposal,
  NOBODY,
  passedInReplay,
  type Proposal,
  type Trace,
  TraceReader,
  isMachineWork,
} from "@tracemend/core";
import { currentReadings, SHARD_KEY, Spool } from "@tracemend/exporter";
import type { InputFiles } from "../folders/files.js";
import { type InputFile, recordsIn } from "../input/input-file.js";
import { type EmptyShardOption, readCorrections } from "./corrections.js";
import { DistinctTraces, type TraceInput, type TraceTotals } from "./distinct-traces.js";
import { refuseNoTraces } from "./traces.js";

export interface TraceWithWork {
  trace: Trace;
  /** Where it was read. */
  file: string;
  /** A person's correction of it, or a proposal. */
  work?: Correction | undefined;
  /** Whether a replay of the uncorrected run passed. */
  replayPassed?: boolean | undefined;
}

/**
 * The distinct traces in the files, and then those in the shards among them. A trace of a shard comes once for each
 * of its corrections and proposals. Ends with an `InputError` if there is no trace.
 */
export async function* tracesWithWork(
  files: InputFiles,
  options: Omit<TraceInput, "where">,
  totals: TraceTotals,
): AsyncGenerator<TraceWithWork> {
  const distinct = new DistinctTraces(totals, options);
  const shards: InputFile[] = [];
  totals.passedOver = files.passedOver;
  for (const file of files) {
    if (await isShard(file)) shards.push(file);
    else
      for await (const reading of new TraceReader(options, new Spool()).readAll(recordsIn(file))) {
        const trace = distinct.take(reading, file.name);
        if (trace) yield { trace, file: file.name };
      }
  }
  // With `files` comes the list of those that were passed over, in which an empty one may be a lost shard.
  if (shards.length > 0)
    yield* tracesInShards(
      shards.length === files.length ? files : shards,
      { ...options, isOptional: shards.length < files.length },
      distinct,
    );
  refuseNoTraces(files, options, totals);
}

/** All that shards hold, in memory. */
export async function shardContents(
  files: InputFiles,
  options: TraceInput & EmptyShardOption,
  totals: TraceTotals,
): Promise<{ traces: Trace[]; corrections: Correction[]; proposals: Proposal[] }> {
  const [traces, corrections, proposals]: [Trace[], Correction[], Proposal[]] = [[], [], []];
  const distinct = new DistinctTraces(totals, { deleted: options.deleted });
  totals.passedOver = files.passedOver;
  for await (const { trace, work, isFirst } of tracesInShards(files, options, distinct)) {
    if (isFirst) traces.push(trace);
    if (work && isProposal(work)) proposals.push(work);
    else if (work) corrections.push(work);
  }
  return { traces, corrections, proposals };
}

async function* tracesInShards(
  files: InputFiles,
  options: TraceInput & EmptyShardOption,
  distinct: DistinctTraces,
): AsyncGenerator<TraceWithWork & { isFirst: boolean }> {
  const { totals } = distinct;
  const { duplicates, renamed } = totals;
  // The traces on the deletion list are left out here.
  for await (const reading of currentReadings(
    readCorrections(files, options),
    options.deleted,
    options.where,
  )) {
    if (reading.kind === "problem") totals.problems.push(reading.problem);
    if (!isCorrection(reading)) continue;
    const { trace, annotator, place } = reading;
    const file = place?.file ?? files[0]!.name;
    // A correction names its trace by its own id, so the trace takes no suffix.
    const isFirst = distinct.take({ trace, record: 0 }, file) !== undefined;
    const isPersons = annotator !== NOBODY && !isMachineWork(reading);
    const work = isPersons || isProposal(reading) ? reading : undefined;
    yield { trace, file, isFirst, work, replayPassed: passedInReplay(reading) };
  }
  // Two people's corrections of one trace are no repeat.
  Object.assign(totals, { duplicates, renamed });
}

export async function isShard(file: InputFile): Promise<boolean> {
  for await (const { value } of recordsIn(file, "peek")) return value.get(SHARD_KEY) !== undefined;
  return false;
}
