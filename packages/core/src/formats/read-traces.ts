import type { JsonRecord } from "../json/read-records.js";
import { type Problem, problemOf } from "../problem.js";
import { parseTrace, type TraceOptions } from "../trace/parse-trace.js";
import type { Trace } from "../trace/trace.js";
import { type Gathered, gatherers } from "./gather.js";
import { plain } from "./plain.js";

/** A trace with the number of the record in which it starts, or why a record is none. */
export type TraceReading = { trace: Trace; record: number } | { problem: Problem };

/**
 * The traces in the records of one file. Where a trace spans many records, its source is the array of them,
 * and it comes once no more of it can follow.
 */
export async function* readTraces(
  records: AsyncIterable<JsonRecord>,
  options: TraceOptions = {},
): AsyncGenerator<TraceReading> {
  const read = ({ source, record, format }: Gathered): TraceReading => {
    try {
      const readAs = format === undefined ? options : { ...options, format: options.format ?? format };
      return { trace: parseTrace(source, readAs), record };
    } catch (error) {
      return { problem: problemOf(error, { record }) };
    }
  };
  const waiting = gatherers(options.format);
  for await (const record of records) {
    let done: Gathered[] | undefined;
    if (!plain.recognises(record.value, options))
      for (const gatherer of waiting) done ??= gatherer.take(record);
    for (const gathered of done ?? [{ source: record.value, record: record.number }]) yield read(gathered);
  }
  for (const gatherer of waiting) for (const gathered of gatherer.finish()) yield read(gathered);
}
