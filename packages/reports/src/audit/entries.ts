import { Column } from "@tracemend/core";
import type { Subject } from "./finding.js";

/**
 * The file and line of every record and row, as one linked list per trace: each has its file, its line and the index of
 * that trace's previous one.
 */
export class RowLocations {
  private readonly files: string[] = [];
  private readonly links = new Column();

  /** Adds a location after the one at index `before`, and returns its index. Files come one after the other. */
  add(file: string, line: number, before: number): number {
    if (this.files.at(-1) !== file) this.files.push(file);
    this.links.push(this.files.length - 1);
    this.links.push(line);
    return this.links.push(before);
  }

  upTo(last: number): Subject["rows"] {
    const chain: number[] = [];
    for (let at = last; at >= 0; at = this.links.at(at)) chain.push(at);
    const rows: Subject["rows"] = {};
    for (const at of chain.reverse())
      (rows[this.files[this.links.at(at - 2)]!] ??= []).push(this.links.at(at - 1));
    return rows;
  }
}

/** What only a record tells of a trace. */
export interface Recorded {
  taskId: string | undefined;
  /** The number of its run in `Inventory.runs`. */
  run: number;
  /** A checksum of its exact prompt and of what the model wrote. */
  fingerprint: number;
}

/** One trace in one split, with all its annotations and rows. */
export class AuditedTrace {
  readonly taskId: string | undefined;
  readonly run: number | undefined;
  readonly fingerprint: number | undefined;
  /** False for a trace that nobody edited, which trains nothing. */
  trains = false;
  private lastPlace = -1;

  constructor(
    private readonly places: RowLocations,
    readonly traceId: string | null,
    readonly split: string | null,
    /** The number of its prompt in `Inventory.prompts`. */
    readonly prompt: number,
    recorded?: Recorded,
  ) {
    this.taskId = recorded?.taskId;
    this.run = recorded?.run;
    this.fingerprint = recorded?.fingerprint;
  }

  standsAt(file: string, line: number): void {
    this.lastPlace = this.places.add(file, line, this.lastPlace);
  }

  /** The trace with all its locations. It is built on demand, since only the traces in a finding need it. */
  subject(): Subject {
    return { trace_id: this.traceId, split: this.split, rows: this.places.upTo(this.lastPlace) };
  }
}
