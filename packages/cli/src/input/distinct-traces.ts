import type { Problem, Trace, TraceReading } from "@tracemend/core";
import { addCounts, type Prints, Repeats } from "@tracemend/exporter";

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

export const traceCount = ({ formats }: TraceTotals): number =>
  Object.values(formats).reduce((sum, count) => sum + count, 0);

/** Lets each trace through once, under an id of its own, and counts all that it is given. */
export class DistinctTraces {
  private readonly repeats = new Repeats();

  constructor(readonly totals: TraceTotals) {}

  take(reading: TraceReading, file: string): Trace | undefined {
    const { totals, repeats } = this;
    if ("problem" in reading) return void totals.problems.push({ file, ...reading.problem });
    const { trace } = reading;
    const id = repeats.idOf(trace);
    if (!repeats.isFirst(id)) return void totals.duplicates++;
    if (id !== trace.id) totals.renamed++;
    totals.formats[trace.format.name] = (totals.formats[trace.format.name] ?? 0) + 1;
    return id === trace.id ? trace : { ...trace, id };
  }

  get prints(): Prints {
    return this.repeats.prints;
  }

  /** Takes over what another has been given, unless that holds a repeat of anything here. */
  absorb({ problems, ...counts }: TraceTotals, prints: Prints): boolean {
    if (!this.repeats.absorb(prints)) return false;
    addCounts(this.totals as Omit<TraceTotals, "problems">, counts);
    for (const problem of problems) this.totals.problems.push(problem);
    return true;
  }
}
