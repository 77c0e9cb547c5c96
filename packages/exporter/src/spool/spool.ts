import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { Column, InputError, Json, type JsonStore } from "@tracemend/core";

const BATCH_BYTES = 1 << 20;
const READS_PER_PAUSE = 1000;

/**
 * JSON values set aside on disk, to be read again in any order. The file is made only when the first megabyte is full.
 * Only its user can read it, and it has no name, so it goes with the process, even after a kill.
 */
export class Spool implements JsonStore {
  private file: number | undefined;
  /** The values that are not yet written. They are copies, or each would keep its chunk of the input in memory. */
  private batch = new Uint8Array(0);
  private used = 0;
  /** Where each batch starts in the file. The last is the one in memory. */
  private readonly batchStarts = [0];
  // For each value: its batch, and where it ends in that.
  private readonly batches = new Column();
  private readonly ends = new Column();
  private readsSincePause = 0;

  get size(): number {
    return this.ends.length;
  }

  add(value: Json | Uint8Array): number {
    const bytes = value instanceof Json ? value.bytes : value;
    if (this.used + bytes.length > this.batch.length) this.startBatch(Math.max(bytes.length, BATCH_BYTES));
    this.batch.set(bytes, this.used);
    this.used += bytes.length;
    this.batches.push(this.batchStarts.length - 1);
    return this.ends.push(this.used);
  }

  at(number: number): Json {
    this.readsSincePause++;
    const batch = this.batches.at(number);
    const start = number > 0 && this.batches.at(number - 1) === batch ? this.ends.at(number - 1) : 0;
    const bytes = Buffer.allocUnsafe(this.ends.at(number) - start);
    if (batch === this.batchStarts.length - 1) bytes.set(this.batch.subarray(start, start + bytes.length));
    else if (readSync(this.file!, bytes, 0, bytes.length, this.batchStarts[batch]! + start) < bytes.length)
      throw new Error(`A temporary file in ${tmpdir()} was cut short.`);
    return Json.parse(bytes);
  }

  pause(): Promise<void> | undefined {
    if (this.readsSincePause < READS_PER_PAUSE) return undefined;
    this.readsSincePause = 0;
    return setImmediate();
  }

  close(): void {
    if (this.file !== undefined) closeSync(this.file);
    this.file = undefined;
  }

  private startBatch(size: number): void {
    if (this.used > 0) {
      this.write(this.batch.subarray(0, this.used));
      this.batchStarts.push(this.batchStarts.at(-1)! + this.used);
    }
    if (this.batch.length !== size) this.batch = new Uint8Array(size);
    this.used = 0;
  }

  private write(bytes: Uint8Array): void {
    try {
      if (this.file === undefined) {
        const path = join(tmpdir(), `tracemend-${crypto.randomUUID()}`);
        this.file = openSync(path, "wx+", 0o600);
        unlinkSync(path);
      }
      writeFileSync(this.file, bytes);
    } catch (error) {
      throw new InputError({
        file: tmpdir(),
        cause: `what waits for the end of the input cannot be kept in this folder (${(error as NodeJS.ErrnoException).code}).`,
        remedy: "Set TMPDIR to a folder in which you may write, with about as much room as the input takes.",
      });
    }
  }
}
