import type { Reading } from "@tracemend/core";
import { readingLine, ReadingLines } from "../records/reading-line.js";
import { Spool } from "./spool.js";

/** Readings set aside on disk, so that a source that can be read only once is read twice in flat memory. */
export class ReadingSpool {
  private readonly lines = new Spool();

  add(reading: Reading): void {
    this.lines.add(readingLine(reading));
  }

  async *readings(): AsyncGenerator<Reading> {
    const reader = new ReadingLines();
    for (let at = 0; at < this.lines.size; at++) {
      await this.lines.pause();
      yield reader.read(this.lines.at(at));
    }
  }

  close(): void {
    this.lines.close();
  }
}
