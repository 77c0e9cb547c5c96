// The thread that reads and validates a large file while the main one makes rows. See threaded-records.ts.
import { openSync, readSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { InputError, type JsonRecord, packJson, readRecords } from "@tracemend/core";
import type { Batch, Job } from "./threaded-records.js";

const CHUNK_BYTES = 1 << 21;
const BATCH_BYTES = 1 << 20;

const { path, credit } = workerData as Job;
let position = 0;

function* chunks(): Generator<Uint8Array> {
  for (const file = openSync(path, "r"); ;) {
    const chunk = Buffer.allocUnsafeSlow(CHUNK_BYTES);
    const length = readSync(file, chunk);
    if (length === 0) return;
    position += length;
    yield chunk.subarray(0, length);
  }
}

const records: JsonRecord[] = [];

function send(end?: Batch["end"]): void {
  const values = packJson(records.map(({ value }) => value));
  const batch: Batch = { values, lists: records.splice(0).map(({ list }) => list), position, end };
  for (let left; (left = Atomics.load(credit, 0)) <= 0;) Atomics.wait(credit, 0, left);
  Atomics.sub(credit, 0, values.bytes.length);
  parentPort!.postMessage(batch, [values.bytes.buffer, values.tape.buffer]);
}

try {
  let bytes = 0;
  for await (const record of readRecords(chunks())) {
    records.push(record);
    if ((bytes += record.value.bytes.length) < BATCH_BYTES) continue;
    send();
    bytes = 0;
  }
  send({});
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  send({ problem: error.problem });
}
