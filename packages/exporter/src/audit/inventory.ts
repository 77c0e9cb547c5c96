import {
  contentId,
  InputError,
  Json,
  type Reading,
  type Revision,
  revise,
  type Trace,
} from "@tracemend/core";
import { NearDuplicates } from "../curation/similar/near-duplicates.js";
import { promptOf, taskIdOf } from "../curation/task.js";
import { readCorrectionRecord } from "../records/read-record.js";
import { TAGS } from "../rows/turns/example.js";
import { promptOfRow } from "./conversation.js";
import type { DatasetFile } from "./dataset-files.js";
import type { Subject } from "./finding.js";

/** One trace in one split, with all its annotations and rows. */
export interface Entry {
  subject: Subject;
  taskId: string | undefined;
  /** The number of its prompt in `Inventory.prompts`. */
  prompt: number;
  /** The number of its run in `Inventory.runs`; undefined if only its rows are there. */
  run: number | undefined;
  /** A hash of its very text. */
  print: string | undefined;
  /** False for a trace that nobody edited, which trains nothing. */
  trains: boolean;
}

/** A check that looks at each record or row as it is read. */
export interface Watcher {
  reading?(reading: Reading): void;
  /** Called for each entry as it is first met. */
  prompt?(text: string, entry: Entry): void;
  /** Called for each annotation that has an edit. */
  correction?(revision: Revision, entry: Entry): void;
  record?(record: Json, reading: Reading, subject: Subject): void;
  row?(row: Json, subject: Subject): void;
}

/** What a dataset holds, reduced to hashes. */
export class Inventory {
  readonly entries: Entry[] = [];
  readonly prompts = new NearDuplicates();
  readonly runs = new NearDuplicates();
  /** Rows that repeat an earlier row of their file, each after that row. */
  readonly repeatedRows: Subject[][] = [];
  /** By file, how many records or rows it has. */
  readonly sizes: Record<string, number> = {};
  private readonly byTrace = new Map<string, Entry>();
  private readonly recordedPrompts = new Set<string>();

  constructor(private readonly watchers: readonly Watcher[]) {}

  async read(file: DatasetFile, signal: AbortSignal | undefined): Promise<void> {
    const rows = new Map<string, { id: string | null; line: number }>();
    this.sizes[file.name] = 0;
    for await (const { value, number } of file.read()) {
      signal?.throwIfAborted();
      this.sizes[file.name] = number;
      if (file.holds === "records") {
        this.addRecord(value, file, number);
        continue;
      }
      const id = value.get("trace_id")?.id ?? null;
      const subject = subjectAt(file, id, number);
      this.addRow(value, file, subject, number);
      const print = printOfRow(value);
      const earlier = rows.get(print);
      if (!earlier) rows.set(print, { id, line: number });
      // Annotators who agree make equal rows of one trace, which is no fault of the dataset.
      else if (earlier.id !== id || !file.intact)
        this.repeatedRows.push([subjectAt(file, earlier.id, earlier.line), subject]);
    }
  }

  private addRecord(record: Json, file: DatasetFile, number: number): void {
    const place = { file: file.name, record: number };
    const reading = readCorrectionRecord(record, place);
    if (reading.kind === "left_out") return;
    if (reading.kind === "problem") throw new InputError(reading.problem);
    for (const watcher of this.watchers) watcher.reading?.(reading);
    const trace = reading.kind === "comparison" ? reading.a : reading.trace;
    for (const watcher of this.watchers) watcher.record?.(record, reading, subjectAt(file, trace.id, number));
    let entry = this.byTrace.get(`${file.split}/${trace.id}`);
    if (!entry) {
      const [prompt, run] = [promptOf(trace), runOf(trace)];
      entry = this.addEntry({ trace_id: trace.id, split: file.split, rows: {} }, prompt, {
        taskId: taskIdOf(trace),
        run: this.runs.add(run),
        print: contentId(Json.from([prompt, run])),
      });
      this.recordedPrompts.add(`${file.split}/${entry.prompt}`);
    }
    (entry.subject.rows[file.name] ??= []).push(number);
    if (reading.kind === "comparison" || reading.edits.length === 0) return;
    const { edits, confirmed } = reading;
    entry.trains = true;
    // Where the edit put an error in, it is the original that a model learns.
    const revised = reading.intent === "corrupt" ? revise(trace, []) : revise(trace, edits, confirmed);
    if (!revised.ok) throw new InputError({ ...place, ...revised.problem });
    for (const watcher of this.watchers) watcher.correction?.(revised.revision, entry);
  }

  private addRow(row: Json, file: DatasetFile, subject: Subject, line: number): void {
    for (const watcher of this.watchers) watcher.row?.(row, subject);
    const { split, trace_id: id } = subject;
    let entry = id === null ? undefined : this.byTrace.get(`${split}/${id}`);
    // A row without a record was added by hand, or the records were not kept. It stands for itself.
    if (!entry) {
      if (id === null && file.intact && this.recordedPrompts.size > 0) return;
      const prompt = promptOfRow(row);
      if (id === null && this.recordedPrompts.has(`${split}/${this.prompts.add(prompt)}`)) return;
      entry = this.addEntry({ ...subject, rows: {} }, prompt, {});
    }
    entry.trains = true;
    (entry.subject.rows[file.name] ??= []).push(line);
  }

  private addEntry(subject: Subject, prompt: string, { taskId, run, print }: Partial<Entry>): Entry {
    const entry = { subject, prompt: this.prompts.add(prompt), taskId, run, print, trains: false };
    this.entries.push(entry);
    if (subject.trace_id !== null) this.byTrace.set(`${subject.split}/${subject.trace_id}`, entry);
    for (const watcher of this.watchers) watcher.prompt?.(prompt, entry);
    return entry;
  }
}

function subjectAt({ name, split }: DatasetFile, id: string | null, line: number): Subject {
  return { trace_id: id, split, rows: { [name]: [line] } };
}

function printOfRow(row: Json): string {
  const tags: readonly string[] = TAGS;
  return row.mapMembers((name, value) => (tags.includes(name) ? "" : contentId(value))).join("");
}

// Different runs of one task get the same results from their tools, so those would make them look alike.
function runOf({ steps, finalAnswer }: Trace): string {
  const fields = [...steps.flatMap((step) => step.fields), ...(finalAnswer ? [finalAnswer] : [])];
  return fields.flatMap(({ author, text }) => (author === "model" ? text : [])).join("\n");
}
