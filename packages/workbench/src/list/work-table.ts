import type { WorkFacts } from "@tracemend/core";
import type { Slot } from "@tracemend/files";
import { type ListPage, type Progress, statusOf } from "../protocol.js";
import type { SaveEntries, SaveState } from "../save-entries.js";
import { FactColumn } from "../trace-index/fact-column.js";
import type { TraceIndex } from "../trace-index/trace-index.js";

const NONE = -1;

/** The saves and drafts by the numbers of their traces, as one annotator sees them. It holds until they change. */
export class WorkTable {
  private readonly size: number;
  private readonly states: readonly SaveState[];
  /** For each trace, the annotator's entry among the saves. */
  private readonly own: Int32Array;
  /** For each trace the last entry that is a submission, and for each such entry the one before it. */
  private readonly lastSubmission: Int32Array;
  private readonly earlierSubmission: Int32Array;
  private readonly drafted = new Set<number>();
  private readonly columns = new Map<keyof WorkFacts, FactColumn>();
  /** The facts that some trace has. */
  readonly keys = new Set<keyof WorkFacts>(["status"]);

  constructor(
    index: TraceIndex,
    { keys, states }: SaveEntries,
    drafts: readonly Slot[],
    { annotator, intent }: Pick<SaveState, "annotator" | "intent">,
  ) {
    this.size = index.size;
    this.states = states;
    this.own = new Int32Array(this.size).fill(NONE);
    this.lastSubmission = new Int32Array(this.size).fill(NONE);
    this.earlierSubmission = new Int32Array(states.length);
    states.forEach((state, entry) => {
      const trace = index.numberOf(keys[entry]!);
      if (trace === undefined || state.intent !== intent) return;
      if (state.annotator === annotator) this.own[trace] = entry;
      if (!state.submitted) return;
      this.earlierSubmission[entry] = this.lastSubmission[trace]!;
      this.lastSubmission[trace] = entry;
      this.keys.add("annotator");
      if (state.verdict && state.annotator === annotator) this.keys.add("verdict");
      if (state.label.length > 0) this.keys.add("label");
    });
    for (const slot of drafts) {
      if (slot.annotator === annotator && (slot.intent ?? "repair") === intent)
        this.drafted.add(index.numberOf(slot.key) ?? NONE);
    }
  }

  progress(trace: number): Progress {
    const entry = this.own[trace]!;
    const state = entry === NONE ? undefined : this.states[entry];
    return {
      savedStatus: state?.savedStatus ?? "todo",
      verdict: state?.verdict,
      drafted: this.drafted.has(trace),
    };
  }

  /** `status` and `verdict` are the annotator's. A trace has the `label` and the `annotator` of each of its submissions. */
  fact(key: keyof WorkFacts, trace: number): string | string[] {
    if (key === "status") return statusOf(this.progress(trace));
    if (key === "verdict") return this.progress(trace).verdict ?? [];
    const values: string[] = [];
    for (let entry = this.lastSubmission[trace]!; entry !== NONE; entry = this.earlierSubmission[entry]!) {
      const { annotator, label } = this.states[entry]!;
      for (const value of key === "label" ? label : [annotator])
        if (!values.includes(value)) values.push(value);
    }
    return values;
  }

  column(key: keyof WorkFacts): FactColumn {
    let column = this.columns.get(key);
    if (!column) {
      this.columns.set(key, (column = new FactColumn()));
      for (let trace = 0; trace < this.size; trace++) column.push(this.fact(key, trace));
    }
    return column;
  }

  /** The annotator's progress over the selected traces. */
  counts(selected: Uint8Array): ListPage["counts"] {
    const counts = { traces: 0, submitted: 0, drafted: 0, unsubmitted: 0 };
    for (let trace = 0; trace < this.size; trace++) {
      if (!selected[trace]) continue;
      const { savedStatus, drafted } = this.progress(trace);
      const withdrawn = savedStatus === "withdrawn";
      counts.traces++;
      if (savedStatus !== "todo" && !withdrawn) counts.submitted++;
      if (drafted) counts.drafted++;
      if (drafted || withdrawn) counts.unsubmitted++;
    }
    return counts;
  }
}
