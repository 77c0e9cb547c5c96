import { type FileHandle, open } from "node:fs/promises";
import type { Piece } from "@tracemend/core";
import { awaitedLater } from "./awaited-later.js";
import type { Extent, Placement } from "./held-output.js";
import { joinedChecksum } from "./joined-checksum.js";
import { PieceBuffer, unwritten } from "./piece-buffer.js";
import { nextWrite, writeAtSync } from "./write-at.js";

const BATCH_BYTES = 1 << 20;
const MAX_WRITES = 4;
/** The caller waits only between annotations. If one has so many rows that the disk is this far behind, it is held up. */
const MOST_WRITES = 4 * MAX_WRITES;

/** Writes a file in large blocks, on other threads, while the caller goes on with the next record. */
export class FileSink {
  bytes = 0;
  /** A CRC-32 of all that was written, if asked for. It is complete after `close`. */
  checksum: number | undefined;

  private batch = new PieceBuffer();
  private readonly writes: Promise<void>[] = [];

  private constructor(
    private readonly path: string,
    private readonly file: FileHandle,
  ) {}

  static async create(path: string, withChecksum: boolean): Promise<FileSink> {
    const sink = new FileSink(path, await open(path, "wx"));
    if (withChecksum) sink.checksum = 0;
    return sink;
  }

  /** How many bytes it has been given, written or not. */
  get length(): number {
    return this.bytes + this.batch.length;
  }

  write(pieces: readonly Piece[]): void {
    this.batch.add(pieces);
    if (this.batch.length >= BATCH_BYTES) this.flush();
  }

  /** Reserves space at the end of the file, which another thread then fills. */
  reserve({ bytes, checksum }: Extent): Placement {
    this.flush();
    if (this.checksum !== undefined) this.checksum = joinedChecksum(this.checksum, checksum!, bytes);
    const position = this.bytes;
    this.bytes += bytes;
    return { path: this.path, position };
  }

  /** Whether the disk is behind, and the caller should wait for `drain`. */
  get busy(): boolean {
    return this.writes.length > MAX_WRITES;
  }

  async drain(): Promise<void> {
    while (this.busy) await this.writes.shift();
  }

  /** Resolves when all that it has been given so far is written, and its memory is no longer read. */
  written(): Promise<unknown> {
    this.flush();
    // One promise takes the place of all, so that those which are done do not count as a backlog.
    const all = awaitedLater(Promise.all(this.writes.splice(0)).then(() => {}));
    this.writes.push(all);
    return all;
  }

  async close(): Promise<void> {
    await this.written();
    await this.file.close();
  }

  async abandon(): Promise<void> {
    await Promise.allSettled(this.writes);
    await this.file.close();
  }

  private flush(): void {
    const { batch } = this;
    if (batch.length === 0) return;
    if (this.checksum !== undefined) this.checksum = batch.checksum(this.checksum);
    if (this.writes.length < MOST_WRITES) this.writes.push(awaitedLater(this.writeAt(this.bytes, batch)));
    else {
      writeAtSync(this.path, this.bytes, batch.buffers());
      batch.release();
    }
    this.bytes += batch.length;
    this.batch = new PieceBuffer();
  }

  private async writeAt(start: number, batch: PieceBuffer): Promise<void> {
    for (let position = start, buffers = batch.buffers(); buffers.length > 0;) {
      const { bytesWritten } = await this.file.writev(nextWrite(buffers), position);
      position += bytesWritten;
      buffers = unwritten(buffers, bytesWritten);
    }
    batch.release();
  }
}
