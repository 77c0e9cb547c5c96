import {
  type Correction,
  isCorrection,
  isProposal,
  NOBODY,
  type Proposal,
  type Trace,
} from "@tracemend/core";
import { currentReadings, SHARD_KEY } from "@tracemend/exporter";
import type { InputFiles } from "../folders/files.js";
import { type InputFile, recordsIn } from "../input/input-file.js";
import { readCorrections } from "./corrections.js";
import { DistinctTraces, type TraceInput, type TraceTotals } from "./distinct-traces.js";
import { tracesIn } from "./traces.js";

/** The distinct traces in the files. A shard has people's corrections of them as well, or proposals. */
export async function tracesWithWork(
  files: InputFiles,
  options: TraceInput,
  totals: TraceTotals,
): Promise<{ traces: Trace[]; corrections: Correction[]; proposals: Proposal[] }> {
  const [traces, corrections, proposals]: [Trace[], Correction[], Proposal[]] = [[], [], []];
  if (!files[0] || !(await isShard(files[0]))) {
    for await (const trace of tracesIn(files, options, totals)) traces.push(trace);
    return { traces, corrections, proposals };
  }
  const distinct = new DistinctTraces(totals, { deleted: options.deleted });
  totals.passedOver = files.passedOver;
  for await (const reading of currentReadings(
    readCorrections(files, options),
    options.deleted,
    options.where,
  )) {
    if (reading.kind === "problem") totals.problems.push(reading.problem);
    if (!isCorrection(reading)) continue;
    const { trace, annotator, kind, author } = reading;
    // A correction names its trace by its own id, so the trace takes no suffix.
    if (distinct.take({ trace, record: 0 }, files[0].name)) traces.push(trace);
    if (isProposal(reading)) proposals.push(reading);
    else if (annotator !== NOBODY && kind !== "proposal" && author !== "model") corrections.push(reading);
  }
  // Two people's corrections of one trace are no repeat.
  Object.assign(totals, { duplicates: 0, renamed: 0 });
  return { traces, corrections, proposals };
}

export async function isShard(file: InputFile): Promise<boolean> {
  for await (const { value } of recordsIn(file, "peek")) return value.get(SHARD_KEY) !== undefined;
  return false;
}
