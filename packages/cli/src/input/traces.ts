import { InputError, type Problem, readTraces, type Trace, type TraceOptions } from "@tracemend/core";
import { Repeats } from "@tracemend/exporter";
import { type InputFile, recordsIn } from "./input-file.js";

export interface TraceTotals {
  /** Traces read, by format. */
  formats: Record<string, number>;
  /** Exact repeats of an earlier trace, left out. */
  duplicates: number;
  /** Traces that got a suffix because another trace has their id. */
  renamed: number;
  problems: Problem[];
}

export const noTraces = (): TraceTotals => ({ formats: {}, duplicates: 0, renamed: 0, problems: [] });

/** The distinct traces in the files, each under an id of its own. Ends with an `InputError` if there is none. */
export async function* tracesIn(
  files: readonly InputFile[],
  options: TraceOptions,
  totals: TraceTotals,
): AsyncGenerator<Trace> {
  const repeats = new Repeats();
  const seen = new Set<string>();
  for (const file of files) {
    for await (const reading of readTraces(recordsIn(file), options)) {
      if ("problem" in reading) {
        totals.problems.push({ file: file.name, ...reading.problem });
        continue;
      }
      const { trace } = reading;
      const id = repeats.idOf(trace);
      if (seen.has(id)) {
        totals.duplicates++;
        continue;
      }
      seen.add(id);
      if (id !== trace.id) totals.renamed++;
      totals.formats[trace.format.name] = (totals.formats[trace.format.name] ?? 0) + 1;
      yield id === trace.id ? trace : { ...trace, id };
    }
  }
  if (seen.size > 0) return;
  throw new InputError(
    totals.problems[0] ?? {
      file: files[0]?.name,
      cause: "there is no trace in it.",
      remedy: "Check the path.",
    },
  );
}
