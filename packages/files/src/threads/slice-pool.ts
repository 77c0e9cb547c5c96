import { MessageChannel, type MessagePort, type Worker } from "node:worker_threads";
import type { Placements } from "@tracemend/exporter";
import { type SharedFile, SliceReader } from "./slice-reader.js";
import { type Prepare, type SliceReport, SliceRunner } from "./slice-runner.js";
import type { WorkerSetup, FromWorker, Settlement } from "./slice-worker.js";
import { keepWorkers, threadHost } from "./workers.js";

/** The threads that work on one file, this one among them, and their reports in the order of the file. */
export class SlicePool {
  /** One for each worker. What a worker still says of an earlier file does not come here. */
  private readonly ports: MessagePort[] = [];
  private readonly runner: SliceRunner;
  private readonly reports = new Map<
    number,
    { report: SliceReport<unknown>; from: MessagePort | undefined }
  >();
  /** The slices whose output a worker has yet to write. */
  private unwritten = 0;
  private failure: { error: unknown } | undefined;
  private wake = (): void => {};

  constructor(
    shared: SharedFile,
    job: unknown,
    private readonly workers: Worker[],
  ) {
    this.runner = new SliceRunner(new SliceReader(shared));
    for (const worker of workers) {
      const { port1: own, port2: port } = new MessageChannel();
      this.ports.push(own.on("message", (message: FromWorker) => this.receive(message, own)));
      worker.on("error", this.fail).postMessage({ shared, job, port } satisfies WorkerSetup, [port]);
    }
  }

  /** Sets this thread to work too, whenever it has nothing else to do. */
  join(prepared: Promise<Prepare<unknown>>): void {
    prepared.then((prepare) => this.runner.work(prepare, (report) => this.receive(report))).catch(this.fail);
  }

  async report(index: number): Promise<SliceReport<unknown>> {
    await this.until(() => this.reports.has(index));
    return this.reports.get(index)!.report;
  }

  /** Tells the thread that holds a slice to write its output to the reserved space, and to free its memory. */
  settle(index: number, placements: Placements): void {
    const { from } = this.reports.get(index)!;
    this.reports.delete(index);
    if (!from) return this.runner.settle(index, placements);
    this.unwritten++;
    from.postMessage([index, placements] satisfies Settlement);
  }

  /** Waits until all reserved space is filled. Threads that have read the file to its end can go on with another. */
  async finish(isReadToEnd: boolean): Promise<void> {
    this.runner.stop();
    await this.until(() => this.unwritten === 0);
    if (isReadToEnd) keepWorkers(this.workers.splice(0).map((worker) => worker.off("error", this.fail)));
    this.dismiss();
  }

  dismiss(): void {
    threadHost.onWarm(false);
    this.runner.stop();
    for (const port of this.ports) port.close();
    for (const worker of this.workers.splice(0)) void worker.terminate();
  }

  private receive(message: FromWorker, from?: MessagePort): void {
    if (message === "settled") this.unwritten--;
    else this.reports.set(message.index, { report: message, from });
    this.wake();
  }

  private readonly fail = (error: unknown): void => {
    this.failure ??= { error };
    this.wake();
  };

  private async until(isDone: () => boolean): Promise<void> {
    while (!this.failure && !isDone()) await new Promise<void>((wake) => (this.wake = wake));
    if (this.failure) throw this.failure.error;
  }
}
