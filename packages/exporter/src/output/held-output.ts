import { closeSync, openSync, writevSync } from "node:fs";
import type { Piece } from "@tracemend/core";
import { PieceBuffer, unwritten } from "./piece-buffer.js";

/** What is to be added to one file. */
export interface Extent {
  bytes: number;
  rows: number;
  checksum?: number | undefined;
}

/** The space that is reserved for an `Extent`. */
export interface Placement {
  path: string;
  position: number;
}

/** The reserved space in each file. It is empty for a slice that was refused. */
export type Placements = Readonly<Record<string, Placement | undefined>>;

/** A slice's output. It waits in the memory of the thread that made it, until the main thread reserves space for it. */
export class HeldOutput {
  private readonly files = new Map<string, { buffer: PieceBuffer; rows: number }>();

  /** A dry run only counts rows. */
  constructor(private readonly isDry = false) {}

  /** Returns how many bytes it kept. */
  write(name: string, pieces: readonly Piece[], rows: number): number {
    let file = this.files.get(name);
    if (!file) this.files.set(name, (file = { buffer: new PieceBuffer(), rows: 0 }));
    const before = file.buffer.length;
    if (!this.isDry) file.buffer.add(pieces);
    file.rows += rows;
    return file.buffer.length - before;
  }

  /** Writing to memory never has to wait. */
  backlog(): undefined {}

  get bytes(): number {
    let sum = 0;
    for (const { buffer } of this.files.values()) sum += buffer.length;
    return sum;
  }

  extents(checksummed: readonly string[] = []): Record<string, Extent> {
    const extents: Record<string, Extent> = {};
    for (const [name, { buffer, rows }] of this.files) {
      const checksum = checksummed.includes(name) ? buffer.checksum() : undefined;
      extents[name] = { bytes: buffer.length, rows, checksum };
    }
    return extents;
  }

  /** Gives all of the output to one file, and returns where each part starts in it. */
  appendTo(file: { length: number; write(pieces: readonly Piece[]): void }): Record<string, number> {
    const positions: Record<string, number> = {};
    for (const [name, { buffer }] of this.files) {
      positions[name] = file.length;
      file.write(buffer.buffers());
    }
    return positions;
  }

  /** Writes the output for which space was reserved, and drops the rest. */
  settle(placements: Placements): void {
    for (const [name, { buffer }] of this.files) {
      const placement = placements[name];
      if (placement) fill(placement, buffer.buffers());
      buffer.release();
    }
  }
}

// The file is opened by its name, as a shared descriptor could be closed and reused while this thread writes.
function fill({ path, position }: Placement, buffers: Uint8Array[]): void {
  const file = openSync(path, "r+");
  try {
    for (let at = position, left = buffers; left.length > 0;) {
      const written = writevSync(file, nextWrite(left), at);
      at += written;
      left = unwritten(left, written);
    }
  } finally {
    closeSync(file);
  }
}

/** The most bytes in one write. For more, Linux allocates its page cache in large pieces, which is slower. */
const WRITE_BYTES = 500_000;

/** As much of the buffers as one write should take. */
function nextWrite(buffers: Uint8Array[]): Uint8Array[] {
  let room = WRITE_BYTES;
  const last = buffers.findIndex(({ length }) => (room -= length) < 0);
  return last < 0 ? buffers : [...buffers.slice(0, last), buffers[last]!.subarray(0, room)];
}
