import { type FileHandle, open } from "node:fs/promises";
import { crc32 } from "node:zlib";
import type { Piece } from "@tracemend/core";

const BLOCK_BYTES = 1 << 20;
/** From this size on, bytes go to the system straight from the source's memory. */
const DIRECT_BYTES = 1 << 12;
const MAX_WRITES = 4;

/** Writes a file in large blocks, on other threads, while the caller goes on with the next record. */
export class FileSink {
  bytes = 0;
  /** A CRC-32 of all that was written, if asked for. It is complete after `close`. */
  checksum: number | undefined;

  private block: Buffer = Buffer.allocUnsafeSlow(BLOCK_BYTES);
  private readonly spareBlocks: Buffer[] = [];
  /** `block` is queued up to `from` and filled up to `used`. */
  private from = 0;
  private used = 0;
  private queue: Uint8Array[] = [];
  private queuedBytes = 0;
  private readonly writes: Promise<void>[] = [];

  private constructor(private readonly file: FileHandle) {}

  static async create(path: string, withChecksum: boolean): Promise<FileSink> {
    const sink = new FileSink(await open(path, "wx"));
    if (withChecksum) sink.checksum = 0;
    return sink;
  }

  write(pieces: readonly Piece[]): void {
    for (const piece of pieces) {
      const most = typeof piece === "string" ? piece.length * 3 : piece.length;
      if (most >= (typeof piece === "string" ? BLOCK_BYTES : DIRECT_BYTES)) {
        this.enqueue(typeof piece === "string" ? Buffer.from(piece) : piece);
        continue;
      }
      if (this.used + most > BLOCK_BYTES) this.flush();
      if (typeof piece !== "string") {
        this.block.set(piece, this.used);
        this.used += piece.length;
      } else this.used += writeText(piece, this.block, this.used);
    }
    if (this.queuedBytes >= BLOCK_BYTES) this.flush();
  }

  /** Whether the disk is behind, and the caller should wait for `drain`. */
  get busy(): boolean {
    return this.writes.length > MAX_WRITES;
  }

  async drain(): Promise<void> {
    while (this.busy) await this.writes.shift();
  }

  async close(): Promise<void> {
    this.flush();
    await Promise.all(this.writes);
    await this.file.close();
  }

  async abandon(): Promise<void> {
    await Promise.allSettled(this.writes);
    await this.file.close();
  }

  private enqueue(direct?: Uint8Array): void {
    if (this.used > this.from) this.queue.push(this.block.subarray(this.from, this.used));
    if (direct) this.queue.push(direct);
    this.queuedBytes += this.used - this.from + (direct?.length ?? 0);
    this.from = this.used;
  }

  private flush(): void {
    this.enqueue();
    const { block, queue, queuedBytes } = this;
    if (queuedBytes === 0) return;
    if (this.checksum !== undefined) for (const part of queue) this.checksum = crc32(part, this.checksum);
    const write = this.writeAt(this.bytes, queue, queuedBytes).then(() => void this.spareBlocks.push(block));
    // A failure is thrown by `drain` or `close`; until then it must not count as unhandled.
    write.catch(() => {});
    this.writes.push(write);
    this.bytes += queuedBytes;
    this.block = this.spareBlocks.pop() ?? Buffer.allocUnsafeSlow(BLOCK_BYTES);
    this.queue = [];
    this.from = this.used = this.queuedBytes = 0;
  }

  private async writeAt(position: number, parts: Uint8Array[], length: number): Promise<void> {
    const { bytesWritten } = await this.file.writev(parts, position);
    // A disk that fills up takes part of a write and reports no error until the next.
    if (bytesWritten < length) {
      await this.writeAt(
        position + bytesWritten,
        [Buffer.concat(parts).subarray(bytesWritten)],
        length - bytesWritten,
      );
    }
  }
}

/** A call into the runtime costs as much as copying some forty characters one by one. */
function writeText(text: string, block: Buffer, at: number): number {
  if (text.length > 32) return block.write(text, at);
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code > 0x7f) return block.write(text, at);
    block[at + index] = code;
  }
  return text.length;
}
