import type { JsonRecord } from "../json/read-records.js";
import { type JsonStore, memoryStore } from "../json/store.js";
import { type Problem, problemOf } from "../problem.js";
import type { Trace } from "../trace/trace.js";
import { traceFormats } from "./formats.js";
import { type Gathered, type Gatherer, gatherers } from "./gather.js";
import { parseTrace, type TraceOptions } from "./parse-trace.js";
import { plain } from "./plain.js";
import { sideKeysOf } from "./preference-keys.js";

const A_PAIR = {
  cause: "this is a preference pair, which is two traces and not one.",
  remedy: "`tracemend export` and `tracemend pairs` read such rows (docs/preferences.md).",
};

const BUNDLING = traceFormats.filter((format) => "split" in format);

/** A trace with the number of the record in which it starts, or why a record is none. */
export type TraceReading = { trace: Trace; record: number } | { problem: Problem };

/**
 * The traces in the records of one file. Where a trace spans many records, its source is the array of them,
 * and it comes once no more of it can follow.
 */
export function readTraces(
  records: AsyncIterable<JsonRecord>,
  options: TraceOptions = {},
): AsyncGenerator<TraceReading> {
  return new TraceReader(options).readAll(records);
}

/** Reads the records of one file in their order. */
export class TraceReader {
  /** Whether any record so far was only a piece of a trace. Until then, each stands alone. */
  hasGathered = false;
  private readonly waiting: Gatherer[];

  /** `store` takes the pieces of traces that wait for the end of the file. `readAll` closes it. */
  constructor(
    private readonly options: TraceOptions,
    private readonly store: JsonStore = memoryStore(),
  ) {
    this.waiting = gatherers(options.format, store);
  }

  async *readAll(records: AsyncIterable<JsonRecord>): AsyncGenerator<TraceReading> {
    try {
      for await (const record of records) for (const reading of this.read(record)) yield reading;
      for (const gatherer of this.waiting) {
        for (const gathered of gatherer.finish()) {
          yield this.parse(gathered);
          await this.store.pause?.();
        }
      }
    } finally {
      this.store.close?.();
    }
  }

  /** The traces that this record completes. */
  read(record: JsonRecord): TraceReading[] {
    let done: Gathered[] | undefined;
    if (!plain.recognises(record.value, this.options))
      for (const gatherer of this.waiting) done ??= gatherer.take(record);
    if (!done) return this.parseRecord(record);
    this.hasGathered = true;
    return done.map((gathered) => this.parse(gathered));
  }

  private parseRecord({ value, number: record }: JsonRecord): TraceReading[] {
    // With ms-swift's keys the messages are a whole run, and the rejected answer is counted as not read.
    const chosen = sideKeysOf(value)?.[0] ?? "messages";
    if (chosen !== "messages" && !plain.recognises(value, this.options))
      return [{ problem: { record, ...A_PAIR } }];
    const parts = BUNDLING.find((format) => format.recognises(value, this.options))?.split!(value);
    return (parts ?? [value]).map((source) => this.parse({ source, record }));
  }

  private parse({ source, record, format }: Gathered): TraceReading {
    const { options } = this;
    try {
      const readAs = format === undefined ? options : { ...options, format: options.format ?? format };
      return { trace: parseTrace(source, readAs), record };
    } catch (error) {
      return { problem: problemOf(error, { record }) };
    }
  }
}
