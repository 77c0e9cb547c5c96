import {
  type Correction,
  readAs,
  restoreTrace,
  searchedText,
  searchWords,
  type Trace,
  type TraceFacts,
  traceFacts,
} from "@tracemend/core";
import { savedTraceKey, type TraceWithWork } from "@tracemend/files";
import { FactColumn } from "./fact-column.js";
import type { IndexDatabase } from "./index-database.js";

const TITLE_LENGTH = 160;
const REMEMBERED_SEARCHES = 32;

/**
 * The traces of an input, numbered in its order. Their sources and words are in SQLite. Their keys and facts, which
 * are small, are in memory as well, where 100,000 are filtered, sorted or grouped in a few milliseconds.
 */
export class TraceIndex {
  /** The `savedTraceKey` of each trace. */
  readonly keys: string[] = [];
  readonly columns: Record<keyof TraceFacts, FactColumn> = {
    id: new FactColumn(),
    task: new FactColumn(),
    outcome: new FactColumn(),
    reward: new FactColumn(),
    ending: new FactColumn(),
    steps: new FactColumn(),
    model: new FactColumn(),
    file: new FactColumn(),
    format: new FactColumn(),
    tool: new FactColumn(),
    failed_call: new FactColumn(),
  };
  private readonly numbers = new Map<string, number>();
  private readonly searches = new Map<string, Uint8Array>();

  /** Reads the facts of the traces that the database has already. */
  constructor(private readonly database: IndexDatabase) {
    for (const json of database.allFacts()) this.remember(json);
  }

  get size(): number {
    return this.keys.length;
  }

  /** Adds the trace unless it is there already, and its work if it has any. */
  add({ trace, file, work, replayPassed }: TraceWithWork): void {
    const key = savedTraceKey(trace);
    if (!this.numbers.has(key)) {
      const facts = JSON.stringify([key, traceFacts(trace, file, replayPassed)]);
      this.database.addTrace(this.size, {
        facts,
        title: JSON.stringify(trace.task.text.slice(0, TITLE_LENGTH)),
        readAs: JSON.stringify(readAs(trace)),
        source: trace.source.bytes,
        words: searchWords(searchedText(trace)),
      });
      this.remember(facts);
    }
    if (work) this.database.addWork(this.numbers.get(key)!, JSON.stringify({ ...work, trace: undefined }));
  }

  numberOf(key: string): number | undefined {
    return this.numbers.get(key);
  }

  trace(number: number): Trace {
    const { source, readAs } = this.database.source(number);
    try {
      const trace = restoreTrace(source, JSON.parse(readAs));
      // The key has a digest of the source, so a damaged one never gets into a save.
      if (savedTraceKey(trace) === this.keys[number]) return trace;
    } catch {
      // It could be read when it was added.
    }
    throw this.database.damaged(`${this.keys[number]} is not as it was read`);
  }

  /** A trace's facts, and the start of its task. */
  summary(number: number): { facts: TraceFacts; title: string } {
    const { facts, title } = this.database.summary(number);
    return { facts: (JSON.parse(facts) as [string, TraceFacts])[1], title: JSON.parse(title) as string };
  }

  /** For each trace, 1 if it has these `searchWords` and else 0. The result is shared, and must not be changed. */
  search(words: string): Uint8Array {
    let found = this.searches.get(words);
    if (found?.length === this.size) return found;
    found = new Uint8Array(this.size);
    for (const number of this.database.search(words)) found[number] = 1;
    if (this.searches.size === REMEMBERED_SEARCHES) this.searches.clear();
    this.searches.set(words, found);
    return found;
  }

  /** The corrections and proposals that came with the traces. */
  *work(): Generator<Correction> {
    for (let position = 0, row; (row = this.database.workAt(position)); position++)
      yield { ...(JSON.parse(row.json) as Omit<Correction, "trace">), trace: this.trace(row.trace) };
  }

  private remember(json: string): void {
    const [key, facts] = JSON.parse(json) as [string, TraceFacts];
    this.numbers.set(key, this.keys.push(key) - 1);
    for (const name in this.columns)
      this.columns[name as keyof TraceFacts].push(facts[name as keyof TraceFacts]);
  }
}
