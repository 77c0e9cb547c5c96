import type { Trace } from "@tracemend/core";
import { bytesOf, restoredTrace, storedTrace } from "../records/reading-line.js";
import { Spool } from "./spool.js";

/** Traces set aside on disk, each under the number that `add` gives. */
export class TraceSpool {
  private readonly spool = new Spool();

  get size(): number {
    return this.spool.size;
  }

  add(trace: Trace): number {
    return this.spool.add(bytesOf(storedTrace(trace)));
  }

  at(number: number): Trace {
    return restoredTrace(this.spool.at(number));
  }

  close(): void {
    this.spool.close();
  }
}
