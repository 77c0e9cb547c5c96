import { type FileHandle, open } from "node:fs/promises";
import { awaitedLater } from "./awaited-later.js";
import type { Placement } from "./held-output.js";
import { readRange } from "./read-range.js";
import { WRITE_BYTES } from "./write-at.js";

/** As many as Node has threads for files. */
const AT_ONCE = 4;

/** Copies stretches of files into reserved space, on other threads, while the caller goes on. */
export class Copier {
  /** Each gives its buffer to a later copy when it is done. */
  private readonly copies: Promise<Buffer>[] = [];
  private readonly files = new Map<string, Promise<FileHandle>>();

  /** Resolves when the copy has begun. Only `finish` tells that it succeeded. */
  async copy(from: Placement, to: Placement, bytes: number): Promise<void> {
    const buffer =
      this.copies.length < AT_ONCE ? Buffer.allocUnsafeSlow(WRITE_BYTES) : await this.copies.shift()!;
    this.copies.push(awaitedLater(this.copyThrough(buffer, from, to, bytes)));
  }

  async finish(): Promise<void> {
    await Promise.allSettled(this.copies);
    await Promise.allSettled(Array.from(this.files.values(), async (file) => (await file).close()));
    await Promise.all(this.copies);
  }

  private async copyThrough(buffer: Buffer, from: Placement, to: Placement, bytes: number): Promise<Buffer> {
    const [source, target] = [await this.opened(from.path, "r"), await this.opened(to.path, "r+")];
    for (let done = 0; done < bytes;) {
      const part = buffer.subarray(0, bytes - done);
      await readRange({ path: from.path, position: from.position + done }, part, source);
      done += (await target.write(part, 0, part.length, to.position + done)).bytesWritten;
    }
    return buffer;
  }

  private opened(path: string, flags: string): Promise<FileHandle> {
    if (!this.files.has(path)) this.files.set(path, open(path, flags));
    return this.files.get(path)!;
  }
}
