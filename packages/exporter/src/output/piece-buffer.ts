import { crc32 } from "node:zlib";
import type { Piece } from "@tracemend/core";

const BLOCK_BYTES = 1 << 18;
/** From this size on, bytes go to the system straight from the source's memory. */
const DIRECT_BYTES = 1 << 12;
/** A call into the runtime costs as much as copying some forty characters one by one. */
const SHORT_TEXT = 32;
const MOST_SPARES = 64;

// New memory costs a page fault for every 4 KB, which is more than it costs to fill it.
const spares: Buffer[] = [];
const NO_BLOCK = Buffer.alloc(0);

/** Pieces on their way to a file, as the few buffers of one `writev`. Large pieces are not copied. */
export class PieceBuffer {
  private readonly blocks: Buffer[] = [];
  private block: Buffer = NO_BLOCK;
  /** `block` is queued up to `from` and filled up to `used`. */
  private from = 0;
  private used = 0;
  private readonly queue: Uint8Array[] = [];
  private queuedBytes = 0;

  get length(): number {
    return this.queuedBytes + this.used - this.from;
  }

  add(pieces: readonly Piece[]): void {
    for (let index = 0; index < pieces.length; index++) {
      const piece = pieces[index]!;
      // Strings come in so many kinds that V8 looks this up anew each time.
      const { length } = piece;
      if (typeof piece === "string") {
        if (length * 3 > BLOCK_BYTES) this.enqueue(Buffer.from(piece));
        else {
          if (this.used + length * 3 > this.block.length) this.nextBlock();
          this.used +=
            length > SHORT_TEXT
              ? this.block.write(piece, this.used)
              : writeShort(piece, this.block, this.used);
        }
      } else if (length >= DIRECT_BYTES) this.enqueue(piece);
      else {
        if (this.used + length > this.block.length) this.nextBlock();
        this.block.set(piece, this.used);
        this.used += length;
      }
    }
  }

  buffers(): Uint8Array[] {
    this.enqueue();
    return this.queue;
  }

  /** The CRC-32 of the bytes, after others whose CRC-32 is `before`. */
  checksum(before = 0): number {
    return this.buffers().reduce((sum, buffer) => crc32(buffer, sum), before);
  }

  /** Gives the memory to later buffers. Nothing may read this one afterwards. */
  release(): void {
    for (const block of this.blocks.splice(0)) if (spares.length < MOST_SPARES) spares.push(block);
  }

  private enqueue(direct?: Uint8Array): void {
    if (this.used > this.from) this.queue.push(this.block.subarray(this.from, this.used));
    if (direct) this.queue.push(direct);
    this.queuedBytes += this.used - this.from + (direct?.length ?? 0);
    this.from = this.used;
  }

  private nextBlock(): void {
    this.enqueue();
    this.blocks.push((this.block = spares.pop() ?? Buffer.allocUnsafeSlow(BLOCK_BYTES)));
    this.from = this.used = 0;
  }
}

/** What a write left of its buffers. A disk that fills up takes part of one, and reports no error until the next. */
export function unwritten(buffers: readonly Uint8Array[], written: number): Uint8Array[] {
  let left = written;
  const first = buffers.findIndex(({ length }) => (left -= length) < 0);
  return first < 0 ? [] : [buffers[first]!.subarray(left), ...buffers.slice(first + 1)];
}

function writeShort(text: string, block: Buffer, at: number): number {
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code > 0x7f) return block.write(text, at);
    block[at + index] = code;
  }
  return text.length;
}
