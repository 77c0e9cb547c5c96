import type { WorkFacts } from "@tracemend/core";
import type { Slot } from "@tracemend/files";
import { type ListPage, type Progress, statusOf } from "../protocol.js";
import type { SaveEntry } from "../store.js";
import { FactColumn } from "../trace-index/fact-column.js";
import type { TraceIndex } from "../trace-index/trace-index.js";

/** `status` is one annotator's. A trace has the `label` and the `annotator` of each of its submissions. */
type TraceWork = Pick<WorkFacts, "status"> & Record<"label" | "annotator", string[]>;

/** The saves and drafts as they are at one moment, by the numbers of their traces, for one annotator. */
export class WorkTable {
  /** The annotator's progress, and everybody's submissions, for the traces that have any. */
  private readonly own: (SaveEntry | undefined)[];
  private readonly submissions: (readonly SaveEntry[] | undefined)[];
  private readonly drafted = new Set<number>();
  private readonly columns = new Map<keyof WorkFacts, FactColumn>();
  readonly size: number;

  constructor(
    index: TraceIndex,
    saves: ReadonlyMap<string, readonly SaveEntry[]>,
    drafts: readonly Slot[],
    { annotator, intent }: { annotator: string; intent: SaveEntry["intent"] },
  ) {
    this.size = index.size;
    this.own = new Array<undefined>(this.size);
    this.submissions = new Array<undefined>(this.size);
    const counts = (entry: SaveEntry): boolean => entry.intent === intent && entry.submitted;
    const isOwn = (slot: Slot): boolean =>
      slot.annotator === annotator && (slot.intent ?? "repair") === intent;
    for (const [key, entries] of saves) {
      const trace = index.numberOf(key);
      if (trace === undefined) continue;
      this.own[trace] = entries.find(isOwn);
      this.submissions[trace] = entries.every(counts) ? entries : entries.filter(counts);
    }
    for (const { key } of drafts.filter(isOwn)) this.drafted.add(index.numberOf(key) ?? -1);
  }

  progress(trace: number): Progress {
    const { edits, labelled = false, withdrawn = false } = this.own[trace] ?? {};
    return { edits, labelled, withdrawn, drafted: this.drafted.has(trace) };
  }

  fact<Key extends keyof WorkFacts>(key: Key, trace: number): TraceWork[Key];
  fact(key: keyof WorkFacts, trace: number): string | string[] {
    if (key === "status") return statusOf(this.progress(trace));
    const entries = this.submissions[trace] ?? [];
    if (key === "annotator") return entries.map(({ annotator }) => annotator);
    return entries.length === 1 ? entries[0]!.label : [...new Set(entries.flatMap(({ label }) => label))];
  }

  column(key: keyof WorkFacts): FactColumn {
    let column = this.columns.get(key);
    if (!column) {
      this.columns.set(key, (column = new FactColumn()));
      for (let trace = 0; trace < this.size; trace++) column.push(this.fact(key, trace));
    }
    return column;
  }

  /** The keys of the facts that some trace has. */
  keys(): (keyof WorkFacts)[] {
    const some = (test: (entry: SaveEntry) => boolean): boolean =>
      this.submissions.some((entries) => entries?.some(test));
    return [
      "status",
      ...(some(() => true) ? (["annotator"] as const) : []),
      ...(some(({ label }) => label.length > 0) ? (["label"] as const) : []),
    ];
  }

  /** The annotator's progress over the selected traces. */
  counts(selected: Uint8Array): ListPage["counts"] {
    const counts = { traces: 0, submitted: 0, drafted: 0, unsubmitted: 0 };
    for (let trace = 0; trace < this.size; trace++) {
      if (!selected[trace]) continue;
      const { edits, drafted, withdrawn } = this.progress(trace);
      counts.traces++;
      if (edits !== undefined) counts.submitted++;
      if (drafted) counts.drafted++;
      if (drafted || withdrawn) counts.unsubmitted++;
    }
    return counts;
  }
}
