import { InputError, type Trace, TraceReader } from "@tracemend/core";
import { nothingMatches, type Placements, Spool } from "@tracemend/exporter";
import type { InputFiles } from "../folders/files.js";
import { recordsIn, unmergedRecords } from "../input/input-file.js";
import type { SharedWork } from "../threads/sliced-records.js";
import { DistinctTraces, traceCount, type TraceInput, type TraceTotals } from "./distinct-traces.js";
import { prepareTraces, type TracesJob, type TracesSlice } from "./trace-slices.js";

/** Lets other threads read slices. Their traces are counted and not yielded. */
export interface TraceSharing {
  page?: TracesJob["page"];
  /** Called for each slice that is merged. Returns where its tasks go in the file. */
  onSlice(slice: TracesSlice): Placements;
}

/** The distinct traces in the files, each under an id of its own. Ends with an `InputError` if there is none. */
export async function* tracesIn(
  files: InputFiles,
  options: TraceInput,
  totals: TraceTotals,
  sharing?: TraceSharing,
): AsyncGenerator<Trace> {
  const distinct = new DistinctTraces(totals, options);
  totals.passedOver = files.passedOver;
  for (const file of files) {
    const reader = new TraceReader(options, new Spool());
    const job: TracesJob = { kind: "traces", file: file.name, read: options, page: sharing?.page };
    const work: SharedWork<TracesSlice> | undefined = sharing && {
      job,
      prepare: () => Promise.resolve(prepareTraces(job)),
      merge(slice) {
        const isOpen = traceCount(totals) + totals.filtered > 0 && !reader.hasGathered;
        return isOpen && distinct.absorb(slice.totals, slice.fingerprints)
          ? sharing.onSlice(slice)
          : undefined;
      },
    };
    for await (const reading of reader.readAll(
      work ? await unmergedRecords(file, work, files) : recordsIn(file),
    )) {
      const trace = distinct.take(reading, file.name);
      if (trace) yield trace;
    }
  }
  refuseNoTraces(files, options, totals);
}

/** Throws an `InputError` that says why, if files were read and gave no trace. */
export function refuseNoTraces(files: InputFiles, options: TraceInput, totals: TraceTotals): void {
  if (traceCount(totals) > 0) return;
  if (totals.filtered > 0) throw nothingMatches(options.where!);
  if (totals.deleted > 0)
    throw new InputError({ cause: "every trace is on the deletion list.", remedy: "Name other traces." });
  throw new InputError(
    totals.problems[0] ?? {
      file: files[0]?.name,
      cause: "there is no trace in it.",
      remedy: "Check the path.",
    },
  );
}
