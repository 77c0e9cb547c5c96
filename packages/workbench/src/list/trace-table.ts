import { type FactKey, type Filter, holds } from "@tracemend/core";
import type { ListRow, View } from "../protocol.js";
import type { FactColumn } from "../trace-index/fact-column.js";
import type { TraceIndex } from "../trace-index/trace-index.js";
import type { WorkTable } from "./work-table.js";

export type Order = { sort?: FactKey | undefined } & Pick<View, "descending">;

/**
 * The traces with one annotator's work on them. A selection is a list with a 1 or a 0 for each trace. The index may
 * grow at any `await`, so a table is not used past one.
 */
export class TraceTable {
  constructor(
    readonly index: TraceIndex,
    readonly work: WorkTable,
  ) {}

  column(key: FactKey): FactColumn {
    return key === "status" || key === "verdict" || key === "label" || key === "annotator"
      ? this.work.column(key)
      : this.index.columns[key];
  }

  /** The traces for which `matchesFilter` is true. */
  select(filter: Filter): Uint8Array {
    if (filter.kind === "condition") return this.column(filter.key).select((value) => holds(filter, value));
    if (filter.kind === "words") return this.index.search(filter.words);
    if (filter.kind === "not") return this.select(filter.filter).map((bit) => 1 - bit);
    // One part without a trace decides an `and`, and one part with it an `or`.
    const deciding = filter.kind === "and" ? 0 : 1;
    const selected = new Uint8Array(this.index.size).fill(1 - deciding);
    for (const part of filter.filters) {
      const ofPart = this.select(part);
      for (let trace = 0; trace < ofPart.length; trace++)
        if (ofPart[trace] === deciding) selected[trace] = deciding;
    }
    return selected;
  }

  /** The numbers of the selected traces. Those with equal values keep the order of the input. */
  ordered(selected: Uint8Array, { sort, descending }: Order): Int32Array {
    const { size } = this.index;
    let count = 0;
    const numbers = new Int32Array(size);
    for (let trace = 0; trace < size; trace++) if (selected[trace]) numbers[count++] = trace;
    const inInputOrder = numbers.subarray(0, count);
    if (!sort) return descending ? inInputOrder.reverse() : inInputOrder;

    const column = this.column(sort);
    const ranks = column.ranks();
    // A trace with several values stands at the first of them, and one with none after all others.
    const places = new Int32Array(size).fill(ranks.length);
    column.forEach((trace, code) => {
      if (code < ranks.length)
        places[trace] = Math.min(places[trace]!, descending ? ranks.length - 1 - ranks[code]! : ranks[code]!);
    });
    // With place and number in one value, the engine sorts natively and calls no comparison.
    const sorted = new Float64Array(inInputOrder).map((trace) => places[trace]! * size + trace).sort();
    return inInputOrder.map((_, at) => sorted[at]! % size);
  }

  row(trace: number): ListRow {
    const { index, work } = this;
    const { facts, title } = index.summary(trace);
    const [status, label, annotator] = [
      work.fact("status", trace),
      work.fact("label", trace),
      work.fact("annotator", trace),
    ];
    const { verdict } = work.progress(trace);
    return {
      key: index.keys[trace]!,
      id: facts.id,
      task: title,
      ...work.progress(trace),
      // A fact that is not known was left out when the facts were stored.
      // On Node 20, a spread here leaves 0.5 KB for each row in the old heap, which is seldom collected.
      facts: Object.assign(facts as object, { status, label, annotator }, verdict && { verdict }),
    };
  }

  /** The keys of the facts that tell something about some trace. */
  keys(): FactKey[] {
    const known = Object.entries(this.index.columns).filter(([key, { values }]) =>
      values.some((value) => key !== "outcome" || value !== "unknown"),
    );
    return [...known.map(([key]) => key as FactKey), ...this.work.keys];
  }
}
