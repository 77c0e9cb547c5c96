import type { Piece } from "@tracemend/core";
import { PieceBuffer } from "./piece-buffer.js";
import { writeAtSync } from "./write-at.js";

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
      if (placement) writeAtSync(placement.path, placement.position, buffer.buffers());
      buffer.release();
    }
  }
}
