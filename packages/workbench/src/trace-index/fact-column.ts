import { Column } from "@tracemend/core";

export type FactValue = string | number;

const collator = new Intl.Collator("en", { numeric: true });

/** Numbers by size, and texts as a person orders them: `run-2` before `run-10`. */
const compareValues = (a: FactValue, b: FactValue): number =>
  typeof a === "number" && typeof b === "number" ? a - b : collator.compare(String(a), String(b));

/**
 * One fact of every trace, by the trace's number. Each distinct value is kept once and stands in the rows as its
 * code, so a condition is tested once for each value and not once for each trace.
 */
export class FactColumn {
  /** The distinct values, by their codes. */
  readonly values: FactValue[] = [];
  private readonly codeOfValue = new Map<FactValue, number>();
  /** The codes of all traces, one trace after another, and where those of each trace end. */
  private readonly codes = new Column();
  private readonly ends = new Column();
  private knownRanks = new Int32Array(0);

  /** Adds the fact of the next trace. */
  push(fact: FactValue | readonly FactValue[] | undefined | null): void {
    if (typeof fact !== "object") {
      if (fact !== undefined) this.pushValue(fact);
    } else for (const value of fact ?? []) this.pushValue(value);
    this.ends.push(this.codes.length);
  }

  /** Calls `visit` with the number of each trace and each of its codes, or with `values.length` if it has none. */
  forEach(visit: (trace: number, code: number) => void): void {
    const { codes, ends } = this;
    for (let trace = 0, at = 0; trace < ends.length; trace++) {
      const end = ends.at(trace);
      if (at === end) visit(trace, this.values.length);
      while (at < end) visit(trace, codes.at(at++));
    }
  }

  /** For each trace, 1 if one of its values passes the test and else 0. */
  select(test: (value: FactValue) => boolean): Uint8Array {
    const passes = new Uint8Array(this.values.length + 1);
    this.values.forEach((value, code) => (passes[code] = Number(test(value))));
    const selected = new Uint8Array(this.ends.length);
    this.forEach((trace, code) => (selected[trace]! |= passes[code]!));
    return selected;
  }

  /** For each code, the place of its value among all values in ascending order. */
  ranks(): Int32Array {
    const { values } = this;
    if (this.knownRanks.length !== values.length) {
      const ranks = (this.knownRanks = new Int32Array(values.length));
      const sorted = [...values.keys()].sort((a, b) => compareValues(values[a]!, values[b]!));
      sorted.forEach((code, rank) => (ranks[code] = rank));
    }
    return this.knownRanks;
  }

  private pushValue(value: FactValue): void {
    let code = this.codeOfValue.get(value);
    if (code === undefined) this.codeOfValue.set(value, (code = this.values.push(value) - 1));
    this.codes.push(code);
  }
}
