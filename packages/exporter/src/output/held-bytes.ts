import { rm } from "node:fs/promises";
import type { Piece } from "@tracemend/core";
import { awaitedLater } from "./awaited-later.js";
import { FileSink } from "./file-sink.js";
import type { Extent, Placement } from "./held-output.js";
import { readRange } from "./read-range.js";

const BATCH_BYTES = 1 << 21;
/** One is being read into, one is being handed out, and the rest are being written from. */
const BUFFERS = 4;

/** A stretch of a file. */
interface Range extends Placement {
  bytes: number;
}

/** Bytes that wait on disk for the end of the input: in a scratch file, or in files that already hold them. */
export class HeldBytes {
  private readonly ranges: Range[] = [];

  private constructor(private readonly scratch: { path: string; sink: FileSink } | undefined) {}

  /** Without a path, as in a dry run, nothing is kept. */
  static async create(path: string | undefined): Promise<HeldBytes> {
    return new HeldBytes(path === undefined ? undefined : { path, sink: await FileSink.create(path, false) });
  }

  /** Returns how many bytes it kept. */
  write(pieces: readonly Piece[]): number {
    if (!this.scratch) return 0;
    const { path, sink } = this.scratch;
    const position = sink.length;
    sink.write(pieces);
    this.refer({ path, position }, sink.length - position);
    return sink.length - position;
  }

  /** Space for bytes that another thread then writes. */
  reserve(extent: Extent): Placement | undefined {
    const placement = this.scratch?.sink.reserve(extent);
    if (placement) this.refer(placement, extent.bytes);
    return placement;
  }

  /** Takes bytes that stay where they are. */
  refer({ path, position }: Placement, bytes: number): void {
    const last = this.ranges.at(-1);
    if (last?.path === path && last.position + last.bytes === position) last.bytes += bytes;
    else if (bytes > 0) this.ranges.push({ path, position, bytes });
  }

  backlog(): Promise<void> | undefined {
    return this.scratch?.sink.busy ? this.scratch.sink.drain() : undefined;
  }

  /**
   * The bytes again, cut to these sizes, in batches. New memory costs more than filling it, so a batch's memory is
   * used again once the promise that `written` gave after that batch has resolved.
   */
  async *read(sizes: Iterable<number>, written: () => Promise<unknown>): AsyncGenerator<Uint8Array[]> {
    await this.scratch?.sink.close();
    const buffers = Array.from({ length: BUFFERS }, () => ({
      memory: Buffer.alloc(0),
      free: Promise.resolve<unknown>(undefined),
    }));
    const fill = async (buffer: (typeof buffers)[0], { range, cuts }: Batch): Promise<Uint8Array[]> => {
      await buffer.free;
      if (buffer.memory.length < range.bytes)
        buffer.memory = Buffer.allocUnsafeSlow(Math.max(range.bytes, BATCH_BYTES));
      if (range.bytes > 0) await readRange(range, buffer.memory.subarray(0, range.bytes));
      let start = 0;
      return cuts.map((size) => buffer.memory.subarray(start, (start += size)));
    };
    const batches = this.batches(sizes);
    const readNext = (turn: number): Promise<Uint8Array[]> | undefined => {
      const { value: batch } = batches.next();
      return batch && awaitedLater(fill(buffers[turn % BUFFERS]!, batch));
    };
    for (let turn = 0, reading = readNext(0); reading; turn++) {
      const current = reading;
      reading = readNext(turn + 1);
      yield await current;
      buffers[turn % BUFFERS]!.free = awaitedLater(written());
    }
  }

  async remove(): Promise<void> {
    if (!this.scratch) return;
    await this.scratch.sink.abandon();
    await rm(this.scratch.path, { force: true });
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
