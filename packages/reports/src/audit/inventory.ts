import { crc32 } from "node:zlib";
import {
  Column,
  contentId,
  InputError,
  type Json,
  type Key,
  Numbering,
  promptOf,
  type Reading,
  revise,
  type Revision,
  taskIdOf,
  type Trace,
} from "@tracemend/core";
import { digest, NearDuplicates, readCorrectionRecord, runVerdict } from "@tracemend/exporter";
import { type EditedTrace, TAGS } from "@tracemend/rows";
import type { DatasetFile } from "../check/dataset-files.js";
import { promptOfRow } from "./conversation.js";
import { AuditedTrace, type Recorded, RowLocations } from "./entries.js";
import type { Subject } from "./finding.js";

/** A check that looks at each record or row as it is read. */
export interface AuditListener {
  reading?(reading: Reading): void;
  /** Called for each entry as it is first met. */
  prompt?(text: string, entry: AuditedTrace): void;
  /** Called for each annotation, with or without edits. */
  annotation?(annotation: EditedTrace, entry: AuditedTrace): void;
  /** Called for each annotation that has an edit. */
  correction?(revision: Revision, entry: AuditedTrace): void;
  record?(record: Json, reading: Reading, subject: Subject): void;
  row?(row: Json, subject: Subject): void;
}

/** What a dataset holds, reduced to hashes. */
export class Inventory {
  readonly entries: AuditedTrace[] = [];
  readonly prompts = new NearDuplicates();
  readonly runs = new NearDuplicates();
  /** Rows that repeat an earlier row of their file, each after that row. */
  readonly repeatedRows: Subject[][] = [];
  /** By file, how many records or rows it has. */
  readonly sizes: Record<string, number> = {};
  private readonly places = new RowLocations();
  /** Numbers each trace by a hash of its split and id. `entryOfTrace` has its index in `entries`. */
  private readonly traces = new Numbering();
  private readonly entryOfTrace = new Column();
  /** Hashes of the split and the prompt of each record. */
  private readonly recordedPrompts = new Numbering();

  /** With `learnsFromRuns`, the export has rows of unedited runs that passed. */
  constructor(
    private readonly listeners: readonly AuditListener[],
    private readonly learnsFromRuns = false,
  ) {}

  async read(file: DatasetFile, signal: AbortSignal | undefined): Promise<void> {
    // Each distinct row, with the line and the trace of the first like it.
    const [rows, lines, ids] = [new Numbering(), new Column(), [] as (string | null)[]];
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
      const entry = this.addRow(value, file, subject, number);
      const row = rows.add(digest(fingerprintOfRow(value)));
      if (row === lines.length) {
        lines.push(number);
        ids.push(entry?.traceId ?? id);
      }
      // Annotators who agree make equal rows of one trace, which is no fault of the dataset.
      else if (ids[row] !== id || !file.intact)
        this.repeatedRows.push([subjectAt(file, ids[row]!, lines.at(row)), subject]);
    }
  }

  private addRecord(record: Json, file: DatasetFile, number: number): void {
    const place = { file: file.name, record: number };
    const reading = readCorrectionRecord(record, place);
    if (reading.kind === "left_out") return;
    if (reading.kind === "problem") throw new InputError(reading.problem);
    for (const listener of this.listeners) listener.reading?.(reading);
    const trace = reading.kind === "comparison" ? reading.a : reading.trace;
    for (const listener of this.listeners)
      listener.record?.(record, reading, subjectAt(file, trace.id, number));
    let entry = this.entryOf(file.split, trace.id);
    if (!entry) {
      const [prompt, run] = [promptOf(trace), modelTextOf(trace)];
      entry = this.addEntry({ trace_id: trace.id, split: file.split }, prompt, {
        taskId: taskIdOf(trace),
        run: this.runs.add(run),
        fingerprint: crc32(run, crc32(prompt)) | 0,
      });
      this.recordedPrompts.add(inSplit(file.split, entry.prompt));
    }
    entry.standsAt(file.name, number);
    if (reading.kind === "comparison") return;
    const { edits, confirmed, kept, annotator, labels, intent } = reading;
    const revised = revise(trace, edits, confirmed, kept);
    if (!revised.ok) throw new InputError({ ...place, ...revised.problem });
    const annotation = { revision: revised.revision, traceId: trace.id, annotator, labels, intent };
    for (const listener of this.listeners) listener.annotation?.(annotation, entry);
    if (edits.length > 0) entry.trains = true;
    else {
      const verdict = this.learnsFromRuns && runVerdict({ ...annotation, replay: reading.replay });
      if (typeof verdict !== "object" || !verdict.passed) return;
    }
    // Where the edit put an error in, it is the original that a model learns.
    const learned = intent === "corrupt" ? revise(trace, []) : revised;
    if (learned.ok) for (const listener of this.listeners) listener.correction?.(learned.revision, entry);
  }

  private addRow(row: Json, file: DatasetFile, subject: Subject, line: number): AuditedTrace | undefined {
    for (const listener of this.listeners) listener.row?.(row, subject);
    const { split, trace_id: id } = subject;
    let entry = id === null ? undefined : this.entryOf(split, id);
    // A row without a record was added by hand, or the records were not kept. It stands for itself.
    if (!entry) {
      if (id === null && file.intact && this.recordedPrompts.size > 0) return undefined;
      const prompt = promptOfRow(row);
      if (id === null && this.recordedPrompts.find(inSplit(split, this.prompts.add(prompt))) !== undefined)
        return undefined;
      entry = this.addEntry(subject, prompt);
    }
    entry.trains = true;
    entry.standsAt(file.name, line);
    return entry;
  }

  private entryOf(split: string | null, id: string): AuditedTrace | undefined {
    const trace = this.traces.find(inSplit(split, id));
    return trace === undefined ? undefined : this.entries[this.entryOfTrace.at(trace)];
  }

  private addEntry(
    { trace_id: id, split }: Omit<Subject, "rows">,
    prompt: string,
    recorded?: Recorded,
  ): AuditedTrace {
    const entry = new AuditedTrace(this.places, id, split, this.prompts.add(prompt), recorded);
    if (id !== null) {
      this.traces.add(inSplit(split, id));
      this.entryOfTrace.push(this.entries.length);
    }
    this.entries.push(entry);
    for (const listener of this.listeners) listener.prompt?.(prompt, entry);
    return entry;
  }
}

const inSplit = (split: string | null, name: string | number): Key => digest(`${split}/${name}`);

function subjectAt({ name, split }: DatasetFile, id: string | null, line: number): Subject {
  return { trace_id: id, split, rows: { [name]: [line] } };
}

function fingerprintOfRow(row: Json): string {
  const tags: readonly string[] = TAGS;
  return row.mapMembers((name, value) => (tags.includes(name) ? "" : contentId(value))).join("");
}

// Only what the model wrote. Runs of one task get the same results from their tools, which would make them look alike.
function modelTextOf({ steps, finalAnswer }: Trace): string {
  const fields = [...steps.flatMap((step) => step.fields), ...(finalAnswer ? [finalAnswer] : [])];
  return fields.flatMap(({ author, text }) => (author === "model" ? text : [])).join("\n");
}
