import { parentPort } from "node:worker_threads";
import type { Rooms } from "@tracemend/exporter";
import { tuneCompiler } from "../../start/tune-compiler.js";
import { Hand, type Report } from "./hand.js";
import { type Job, prepareFor } from "./jobs.js";
import { type Shared, SliceReader } from "./slice-reader.js";

/** The first message to a worker. Each later one is a `Settlement`. */
export interface Assignment {
  shared: Shared;
  job: Job;
}

export type Settlement = [index: number, rooms: Rooms];
export type FromWorker = Report<unknown> | "settled";

/** All that a further thread does. See sliced-records.ts. */
export function workOnSlices(): void {
  tuneCompiler();
  const port = parentPort!;
  const post = (message: FromWorker): void => port.postMessage(message);
  port.once("message", ({ shared, job }: Assignment) => {
    const hand = new Hand(new SliceReader(shared));
    port.on("message", ([index, rooms]: Settlement) => {
      hand.settle(index, rooms);
      post("settled");
    });
    void prepareFor(job).then((prepare) => hand.work(prepare, post));
  });
}
