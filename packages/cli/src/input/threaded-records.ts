import { on } from "node:events";
import { Worker } from "node:worker_threads";
import { InputError, type JsonRecord, type PackedJson, type Problem, unpackJson } from "@tracemend/core";

/** How far the worker may read ahead. */
const AHEAD_BYTES = 1 << 21;

export interface Job {
  path: string;
  /** How many more bytes the worker may send. */
  credit: Int32Array;
}

export interface Batch {
  values: PackedJson;
  lists: JsonRecord["list"][];
  /** How much of the file has been read. */
  position: number;
  /** Set on the last batch. */
  end: { problem?: Problem } | undefined;
}

/** What `readRecords` gives for a file, with the reading and validating done on another thread. */
export async function* threadedRecords(
  path: string,
  onRead: (position: number) => void,
): AsyncGenerator<JsonRecord> {
  const credit = new Int32Array(new SharedArrayBuffer(4)).fill(AHEAD_BYTES);
  const worker = new Worker(new URL("record-worker.js", import.meta.url), {
    workerData: { path, credit } satisfies Job,
    // Its garbage is a few large buffers, which only frequent collections give back in time.
    resourceLimits: { maxYoungGenerationSizeMb: 3 },
  });
  try {
    let number = 0;
    for await (const [{ values, lists, position, end }] of on(worker, "message") as AsyncIterable<[Batch]>) {
      Atomics.add(credit, 0, values.bytes.length);
      Atomics.notify(credit, 0);
      onRead(position);
      let index = 0;
      for (const value of unpackJson(values)) yield { value, number: ++number, list: lists[index++] };
      if (end?.problem) throw new InputError(end.problem);
      if (end) return;
    }
  } finally {
    void worker.terminate();
  }
}
