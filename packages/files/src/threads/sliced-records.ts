import { closeSync, openSync } from "node:fs";
import type { Worker } from "node:worker_threads";
import { type Bookmark, type JsonRecord, recordsFrom, startOfInput } from "@tracemend/core";
import type { Placements } from "@tracemend/exporter";
import { inFile } from "../read-fault.js";
import { SlicePool } from "./slice-pool.js";
import { chunksOf, SliceReader } from "./slice-reader.js";
import type { Prepare } from "./slice-runner.js";
import { threadHost } from "./workers.js";

/** Work on records that threads can share. */
export interface SharedWork<Summary> {
  /** What another thread needs to know of it, as plain data. */
  job: unknown;
  /** What this thread does with a slice. */
  prepare(): Promise<Prepare<Summary>>;
  /**
   * Merges a thread's result for the next slice. Undefined refuses it, and the main thread then yields that slice's
   * records.
   */
  merge(summary: Summary): Placements | undefined | Promise<Placements | undefined>;
}

/** Where a file stands in an input of several, in bytes. */
export interface InputShare {
  before: number;
  total: number;
}

export interface Slicing {
  /** Of the file, in bytes. */
  size: number;
  input?: InputShare;
  workers: Worker[];
  sliceBytes: number;
  onRead: (position: number) => void;
}

/** A refused slice is read twice. Once refusals outnumber merges by this many, one thread is quicker. */
const MOST_REFUSED = 8;

/** After this many bytes of the input, V8 has seen all the code that is worth optimising. */
const warmUpBytes = (size: number): number => Math.max(size / 10, 1 << 23);

/**
 * The records of a file, but for those in slices that `work` merges. Merges and records come in the order of the
 * file, so the result is that of one thread.
 */
export async function* slicedRecords<Summary>(
  path: string,
  work: SharedWork<Summary>,
  { size, input = { before: 0, total: size }, workers, sliceBytes, onRead }: Slicing,
): AsyncGenerator<JsonRecord> {
  const file = { descriptor: openSync(path, "r"), size };
  async function* inOrder(mark: Bookmark, end = Infinity): AsyncGenerator<JsonRecord> {
    try {
      for await (const record of recordsFrom(chunksOf(file, mark.offset), mark)) {
        onRead(mark.offset);
        yield record;
        if (mark.offset >= end) return;
      }
    } catch (error) {
      throw inFile(path, error);
    }
  }
  const shared = SliceReader.share(file, sliceBytes);
  const pool = new SlicePool(shared, work.job, workers);
  try {
    // Much depends on the first record, such as whether the file is of a known kind, so it is in no slice.
    const mark = startOfInput();
    for await (const first of inOrder(mark, 1)) {
      SliceReader.start(shared, mark);
      yield first;
    }
    if (mark.number === 0) return;
    pool.join(work.prepare());
    const warm = warmUpBytes(input.total) - input.before;
    for (let index = 0, refused = 0; ; index++) {
      const { from, to, summary } = await pool.report(index);
      const placements = summary === undefined ? undefined : await work.merge(summary as Summary);
      pool.settle(index, placements ?? {});
      threadHost.onWarm(from.offset > warm);
      refused += placements ? -1 : 1;
      if (!to || refused > MOST_REFUSED) {
        await pool.finish(!to);
        if (!placements) yield* inOrder(from);
        return;
      }
      if (placements) onRead(to.offset);
      else yield* inOrder(from, to.offset);
    }
  } finally {
    pool.dismiss();
    closeSync(file.descriptor);
  }
}
