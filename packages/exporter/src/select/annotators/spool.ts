import { setImmediate } from "node:timers/promises";
import type { Reading } from "@tracemend/core";
import { readingLine, ReadingLines } from "../../records/reading-line.js";
import { Spool as JsonSpool } from "../../spool/spool.js";

/** Readings set aside on disk, so that a source that can be read only once is read twice in flat memory. */
export class Spool {
  private readonly lines = new JsonSpool();

  static open(): Promise<Spool> {
    return Promise.resolve(new Spool());
  }

  add(reading: Reading): Promise<void> {
    this.lines.add(readingLine(reading));
    return Promise.resolve();
  }

  async *readings(): AsyncGenerator<Reading> {
    const reader = new ReadingLines();
    for (let at = 0; at < this.lines.size; at++) {
      // The file is read without waiting, so an interrupt would otherwise be seen only at its end.
      if (at % 1024 === 1023) await setImmediate();
      yield reader.read(this.lines.at(at));
    }
  }

  close(): Promise<void> {
    this.lines.close();
    return Promise.resolve();
  }
}
