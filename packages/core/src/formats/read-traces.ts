import type { JsonRecord } from "../json/read-records.js";
import { type Problem, problemOf } from "../problem.js";
import { parseTrace, type TraceOptions } from "../trace/parse-trace.js";
import type { Trace } from "../trace/trace.js";

/** A trace with the number of the record in which it starts, or why a record is none. */
export type TraceReading = { trace: Trace; record: number } | { problem: Problem };

/** The traces in the records of one file. */
export async function* readTraces(
  records: AsyncIterable<JsonRecord>,
  options: TraceOptions = {},
): AsyncGenerator<TraceReading> {
  for await (const { value, number: record } of records) {
    let reading: TraceReading;
    try {
      reading = { trace: parseTrace(value, options), record };
    } catch (error) {
      reading = { problem: problemOf(error, { record }) };
    }
    yield reading;
  }
}
