import { open } from "node:fs/promises";
import { awaitedLater } from "./awaited-later.js";
import type { Placement } from "./held-output.js";
import { readRange } from "./read-range.js";

/** As many as Node has threads for files. */
const AT_ONCE = 4;
const BUFFER_BYTES = 1 << 21;

/** Copies stretches of files into reserved space, on other threads, while the caller goes on. */
export class Copier {
  /** Each gives its buffer to a later copy when it is done. */
  private readonly copies: Promise<Buffer>[] = [];

  /** Resolves when the copy has begun. Only `finish` tells that it succeeded. */
  async copy(from: Placement, to: Placement, bytes: number): Promise<void> {
    const buffer =
      this.copies.length < AT_ONCE ? Buffer.allocUnsafeSlow(BUFFER_BYTES) : await this.copies.shift()!;
    this.copies.push(awaitedLater(copyThrough(buffer, from, to, bytes)));
  }

  async finish(): Promise<void> {
    await Promise.allSettled(this.copies);
    await Promise.all(this.copies.splice(0));
  }
}

async function copyThrough(buffer: Buffer, from: Placement, to: Placement, bytes: number): Promise<Buffer> {
  const file = await open(to.path, "r+");
  try {
    for (let done = 0; done < bytes;) {
      const part = buffer.subarray(0, bytes - done);
      await readRange({ path: from.path, position: from.position + done }, part);
      done += (await file.write(part, 0, part.length, to.position + done)).bytesWritten;
    }
    return buffer;
  } finally {
    await file.close();
  }
}
