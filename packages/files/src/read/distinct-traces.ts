import {
  type Filter,
  matchesFilter,
  parseFilter,
  type Problem,
  type Trace,
  type TraceOptions,
  type TraceReading,
} from "@tracemend/core";
import {
  addCounts,
  type DeletionList,
  type Fingerprints,
  listedTraces,
  Repeats,
  tally,
} from "@tracemend/exporter";
import type { PassedOver } from "../input/passed-over.js";

export interface TraceTotals {
  /** Traces read, by format. */
  formats: Record<string, number>;
  /** Exact repeats of an earlier trace, left out. */
  duplicates: number;
  /** Traces that got a suffix because another trace has their id. */
  renamed: number;
  /** Traces on the deletion list, left out. */
  deleted: number;
  /** Traces that do not match the filter, left out. */
  filtered: number;
  /** For each key or type whose text is in no field, the number of traces that have it. */
  not_read: Record<string, number>;
  problems: Problem[];
  /** The files that were not read. */
  passedOver?: readonly PassedOver[] | undefined;
}

/** How traces are read, and which may not be. */
export interface TraceInput extends TraceOptions {
  deleted?: DeletionList | undefined;
  where?: string | undefined;
}

export const noTraces = (): TraceTotals => ({
  formats: {},
  duplicates: 0,
  renamed: 0,
  deleted: 0,
  filtered: 0,
  not_read: {},
  problems: [],
});

export const traceCount = ({ formats }: TraceTotals): number =>
  Object.values(formats).reduce((sum, count) => sum + count, 0);

/** Lets each trace through once, under an id of its own, and counts all that it is given. */
export class DistinctTraces {
  private readonly repeats = new Repeats();
  private readonly filter: Filter | undefined;
  private readonly isDeleted: (id: string) => boolean;

  constructor(
    readonly totals: TraceTotals,
    { deleted, where }: TraceInput,
  ) {
    this.filter = where === undefined ? undefined : parseFilter(where);
    this.isDeleted = listedTraces(deleted);
  }

  take(reading: TraceReading, file: string): Trace | undefined {
    const { totals, repeats } = this;
    if ("problem" in reading) return void totals.problems.push({ file, ...reading.problem });
    const { trace } = reading;
    if (this.isDeleted(trace.id)) return void totals.deleted++;
    const id = repeats.idOf(trace);
    if (!repeats.isFirst(id)) return void totals.duplicates++;
    const named = id === trace.id ? trace : { ...trace, id };
    if (this.filter && !matchesFilter(this.filter, named, { file })) return void totals.filtered++;
    if (id !== trace.id) totals.renamed++;
    tally(totals.formats, [trace.format.name]);
    if (trace.unread?.length)
      addCounts(totals.not_read, Object.fromEntries(trace.unread.map((name) => [name, 1])));
    return named;
  }

  get fingerprints(): Fingerprints {
    return this.repeats.fingerprints;
  }

  /** Adds a slice's totals. Returns false, and adds nothing, if the slice repeats a trace or an id seen here. */
  absorb({ problems, ...counts }: Omit<TraceTotals, "passedOver">, fingerprints: Fingerprints): boolean {
    if (!this.repeats.accepts(fingerprints)) return false;
    this.repeats.merge(fingerprints);
    addCounts(this.totals as typeof counts, counts);
    for (const problem of problems) this.totals.problems.push(problem);
    return true;
  }
}
