import { type Correction, isCorrection, NOBODY, type Trace } from "@tracemend/core";
import { currentReadings, SHARD_KEY } from "@tracemend/exporter";
import type { InputFiles } from "../folders/files.js";
import { type InputFile, recordsIn } from "../input/input-file.js";
import { readCorrections } from "./corrections.js";
import { DistinctTraces, type TraceInput, type TraceTotals } from "./distinct-traces.js";
import { tracesIn } from "./traces.js";

/** The distinct traces in the files. The output of `tracemend replay` has people's corrections of them as well. */
export async function tracesWithWork(
  files: InputFiles,
  options: TraceInput,
  totals: TraceTotals,
): Promise<{ traces: Trace[]; corrections: Correction[] }> {
  const [traces, corrections]: [Trace[], Correction[]] = [[], []];
  if (!files[0] || !(await isShard(files[0]))) {
    for await (const trace of tracesIn(files, options, totals)) traces.push(trace);
    return { traces, corrections };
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
    if (annotator !== NOBODY && kind !== "proposal" && author !== "model") corrections.push(reading);
  }
  // Two people's corrections of one trace are no repeat.
  Object.assign(totals, { duplicates: 0, renamed: 0 });
  return { traces, corrections };
}

async function isShard(file: InputFile): Promise<boolean> {
  for await (const { value } of recordsIn(file, "peek")) return value.get(SHARD_KEY) !== undefined;
  return false;
}
