import { closeSync, openSync, writevSync } from "node:fs";
import { unwritten } from "./piece-buffer.js";

/** The most bytes in one write. For more, Linux allocates its page cache in large pieces, which is slower. */
export const WRITE_BYTES = 500_000;

/**
 * Writes into a file from a position on, and waits for it. The file is opened by its name, as a descriptor that
 * threads share could be closed and reused meanwhile.
 */
export function writeAtSync(path: string, position: number, buffers: Uint8Array[]): void {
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

/** As much of the buffers as one write should take. */
export function nextWrite(buffers: Uint8Array[]): Uint8Array[] {
  let room = WRITE_BYTES;
  const last = buffers.findIndex(({ length }) => (room -= length) < 0);
  return last < 0 ? buffers : [...buffers.slice(0, last), buffers[last]!.subarray(0, room)];
}
