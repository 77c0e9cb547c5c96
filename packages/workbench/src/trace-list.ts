import type { Filter, Trace } from "@tracemend/core";
import { saveKey } from "@tracemend/files";
import type { DraftStore } from "./draft-store.js";
import { TraceTable } from "./list/trace-table.js";
import { WorkTable } from "./list/work-table.js";
import { pauses } from "./pauses.js";
import { type Indexing, MOST_PASSING_RUNS, UNNAMED } from "./protocol.js";
import type { SaveState } from "./save-entries.js";
import type { Store } from "./store.js";
import type { TraceIndex } from "./trace-index/trace-index.js";

export interface KeyedTrace {
  key: string;
  trace: Trace;
}

export interface TraceListParts {
  index: TraceIndex;
  store: Store;
  drafts: DraftStore;
  intent: SaveState["intent"];
  /** The filter of `--where`. */
  where: Filter;
  indexing: () => Indexing;
}

/** The traces that the server offers, with the work on them. Until `indexing.done`, these are the traces so far. */
export class TraceList {
  private last: { state: string; table: TraceTable } | undefined;

  constructor(private readonly parts: TraceListParts) {}

  get indexing(): Indexing {
    return this.parts.indexing();
  }

  has(key: string): boolean {
    return this.parts.index.numberOf(key) !== undefined;
  }

  /** Any trace of the input, whether or not it matches `--where`. */
  get(key: string): Trace | undefined {
    const number = this.parts.index.numberOf(key);
    return number === undefined ? undefined : this.parts.index.trace(number);
  }

  /** A filter together with that of `--where`. */
  narrowed(filter?: Filter): Filter {
    return { kind: "and", filters: filter ? [this.parts.where, filter] : [this.parts.where] };
  }

  /** The traces that match `--where` and this filter, in the order of the input. Other requests are let in between. */
  async *matching(filter?: Filter, annotator: string = UNNAMED): AsyncGenerator<KeyedTrace> {
    const numbers = await this.withTable(annotator, (table) =>
      table.ordered(table.select(this.narrowed(filter)), {}),
    );
    const pause = pauses();
    for (const number of numbers) {
      yield this.keyed(number);
      await pause();
    }
  }

  /** The first few other runs of a trace's task that succeeded. `--where outcome=failure` does not hide them. */
  passing(key: string): KeyedTrace[] {
    const { index } = this.parts;
    const own = index.numberOf(key);
    if (own === undefined) return [];
    const { task } = index.summary(own).facts;
    const ofTask = index.columns.task.select((value) => value === task);
    const passed = index.columns.outcome.select((value) => value === "success");
    const runs: KeyedTrace[] = [];
    for (let number = 0; number < index.size && runs.length < MOST_PASSING_RUNS; number++)
      if (ofTask[number] && passed[number] && number !== own) runs.push(this.keyed(number));
    return runs;
  }

  /** Answers a question from the traces, saves and drafts as they are now. `answer` must not keep the table. */
  async withTable<Answer>(annotator: string, answer: (table: TraceTable) => Answer): Promise<Answer> {
    const { index, store, drafts, intent } = this.parts;
    const drafted = await drafts.slots();
    const saves = await store.entriesSoFar();
    const state = JSON.stringify([annotator, index.size, store.changes, drafted.map(saveKey)]);
    if (this.last?.state !== state) {
      const work = new WorkTable(index, saves, drafted, { annotator, intent });
      this.last = { state, table: new TraceTable(index, work) };
    }
    return answer(this.last.table);
  }

  private keyed(number: number): KeyedTrace {
    return { key: this.parts.index.keys[number]!, trace: this.parts.index.trace(number) };
  }
}
