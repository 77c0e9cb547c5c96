import { type MessagePort, parentPort } from "node:worker_threads";
import type { Placements } from "@tracemend/exporter";
import { type SharedFile, SliceReader } from "./slice-reader.js";
import { type Prepare, type SliceReport, SliceRunner } from "./slice-runner.js";

/** What a worker is told of each file. */
export interface WorkerSetup {
  shared: SharedFile;
  job: unknown;
  /** For its reports, and a `Settlement` of each. */
  port: MessagePort;
}

export type Settlement = [index: number, placements: Placements];
export type FromWorker = SliceReport<unknown> | "settled";

/** All that a further thread does. See sliced-records.ts. */
export function serveSlices<Job>(prepareFor: (job: Job) => Promise<Prepare<unknown>>): void {
  parentPort!.on("message", ({ shared, job, port }: WorkerSetup) => {
    const post = (message: FromWorker): void => port.postMessage(message);
    const runner = new SliceRunner(new SliceReader(shared));
    port.on("message", ([index, placements]: Settlement) => {
      runner.settle(index, placements);
      post("settled");
    });
    void prepareFor(job as Job).then((prepare) => runner.work(prepare, post));
  });
}
