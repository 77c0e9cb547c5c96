import { writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import type { Piece } from "@tracemend/core";
import { awaitedLater } from "./awaited-later.js";
import type { Placement } from "./held-output.js";
import { PieceBuffer } from "./piece-buffer.js";
import { readRange } from "./read-range.js";
import { writeAtSync } from "./write-at.js";

const BATCH_BYTES = 1 << 21;
/** One is being read into, one is being handed out, and the rest are being written from. */
const BUFFERS = 4;
/** Each scratch file goes once it is read, so its room on the disk and in the system's cache serves the output. */
const SCRATCH_BYTES = 1 << 24;

/** A stretch of a file. */
interface Range extends Placement {
  bytes: number;
}

/** Bytes that wait on disk for the end of the input: in scratch files, or in files that already hold them. */
export class HeldBytes {
  private readonly ranges: Range[] = [];
  private readonly scratchFiles = new Set<string>();
  /** The end of the last scratch file. */
  private end: Placement = { path: "", position: Infinity };
  private unwritten = new PieceBuffer();

  /** The scratch files get a number after `stem`. Without it, as in a dry run, nothing is kept. */
  constructor(private readonly stem: string | undefined) {}

  /** Returns how many bytes it kept. */
  write(pieces: readonly Piece[]): number {
    if (this.stem === undefined) return 0;
    const before = this.unwritten.length;
    this.unwritten.add(pieces);
    return this.unwritten.length - before;
  }

  /** Writes what it keeps, if that is more than `least` bytes. Call it between entries, since each must lie in one file. */
  flush(least = 0): void {
    const { unwritten } = this;
    if (unwritten.length <= least) return;
    this.unwritten = new PieceBuffer();
    const { path, position } = this.reserve(unwritten.length)!;
    writeAtSync(path, position, unwritten.buffers());
    unwritten.release();
  }

  /** Space for bytes that another thread then writes. */
  reserve(bytes: number): Placement | undefined {
    if (this.stem === undefined) return undefined;
    this.flush();
    if (this.end.position >= SCRATCH_BYTES) {
      this.end = { path: `${this.stem}-${this.scratchFiles.size}`, position: 0 };
      writeFileSync(this.end.path, "", { flag: "wx" });
      this.scratchFiles.add(this.end.path);
    }
    const start = this.end;
    this.end = { ...start, position: start.position + bytes };
    this.refer(start, bytes);
    return start;
  }

  /** Takes bytes that stay where they are. */
  refer({ path, position }: Placement, bytes: number): void {
    this.flush();
    const last = this.ranges.at(-1);
    if (last?.path === path && last.position + last.bytes === position) last.bytes += bytes;
    else if (bytes > 0) this.ranges.push({ path, position, bytes });
  }

  /**
   * The bytes again, cut to these sizes, in batches. New memory costs more than filling it, so a batch's memory is
   * used again once the promise that `written` gave after that batch has resolved.
   */
  async *read(sizes: Iterable<number>, written: () => Promise<unknown>): AsyncGenerator<Uint8Array[]> {
    this.flush();
    const buffers = Array.from({ length: BUFFERS }, () => ({
      memory: Buffer.alloc(0),
      free: Promise.resolve<unknown>(undefined),
    }));
    const fill = async (buffer: (typeof buffers)[0], { range, cuts }: Batch): Promise<ReadBatch> => {
      await buffer.free;
      if (buffer.memory.length < range.bytes)
        buffer.memory = Buffer.allocUnsafeSlow(Math.max(range.bytes, BATCH_BYTES));
      if (range.bytes > 0) await readRange(range, buffer.memory.subarray(0, range.bytes));
      let start = 0;
      return { path: range.path, parts: cuts.map((size) => buffer.memory.subarray(start, (start += size))) };
    };
    const batches = this.batches(sizes);
    const readNext = (turn: number): Promise<ReadBatch> | undefined => {
      const { value: batch } = batches.next();
      return batch && awaitedLater(fill(buffers[turn % BUFFERS]!, batch));
    };
    let lastScratch: string | undefined;
    for (let turn = 0, reading = readNext(0); reading; turn++) {
      const current = reading;
      reading = readNext(turn + 1);
      const { path, parts } = await current;
      yield parts;
      const waits = [written()];
      if (this.scratchFiles.has(path) && path !== lastScratch) {
        if (lastScratch !== undefined) waits.push(rm(lastScratch, { force: true }));
        lastScratch = path;
      }
      buffers[turn % BUFFERS]!.free = awaitedLater(Promise.all(waits));
    }
  }

  async remove(): Promise<void> {
    for (const path of this.scratchFiles) await rm(path, { force: true });
  }

  private *batches(sizes: Iterable<number>): Generator<Batch, undefined> {
    const ranges = this.ranges.values();
    /** What is left of the range at hand. */
    let rest: Range = { path: "", position: 0, bytes: 0 };
    let batch: Batch = { range: { ...rest }, cuts: [] };
    for (const size of sizes) {
      if (size > rest.bytes || batch.range.bytes + size > BATCH_BYTES) {
        yield batch;
        if (size > rest.bytes) rest = { ...ranges.next().value! };
        batch = { range: { ...rest, bytes: 0 }, cuts: [] };
      }
      batch.cuts.push(size);
      batch.range.bytes += size;
      rest.position += size;
      rest.bytes -= size;
    }
    yield batch;
  }
}

interface Batch {
  range: Range;
  /** The sizes of its parts. */
  cuts: number[];
}

interface ReadBatch {
  path: string;
  parts: Uint8Array[];
}
