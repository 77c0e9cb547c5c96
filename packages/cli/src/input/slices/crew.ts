import type { Worker } from "node:worker_threads";
import type { Rooms } from "@tracemend/exporter";
import { spareCompiler } from "../../start/tune-compiler.js";
import { Hand, type Report } from "./hand.js";
import { type Job, prepareFor } from "./jobs.js";
import { type Shared, SliceReader } from "./slice-reader.js";
import type { Assignment, FromWorker, Settlement } from "./slice-worker.js";

/** The threads that work on one file, this one among them, and their reports in the order of the file. */
export class Crew {
  private readonly hand: Hand;
  private readonly reports = new Map<number, { report: Report<unknown>; from: Worker | undefined }>();
  /** The slices whose output a worker has yet to write. */
  private unwritten = 0;
  private failure: { error: unknown } | undefined;
  private wake = (): void => {};

  constructor(
    shared: Shared,
    private readonly job: Job,
    private readonly workers: Worker[],
  ) {
    this.hand = new Hand(new SliceReader(shared));
    for (const worker of workers) {
      worker.on("message", (message: FromWorker) => this.hear(message, worker)).on("error", this.fail);
      worker.postMessage({ shared, job } satisfies Assignment);
    }
  }

  /** Sets this thread to work too, whenever it has nothing else to do. */
  join(): void {
    prepareFor(this.job)
      .then((prepare) => this.hand.work(prepare, (report) => this.hear(report)))
      .catch(this.fail);
  }

  async report(index: number): Promise<Report<unknown>> {
    await this.until(() => this.reports.has(index));
    return this.reports.get(index)!.report;
  }

  /** Has the thread that holds a slice write what has room, and let go of it. */
  settle(index: number, rooms: Rooms): void {
    const { from } = this.reports.get(index)!;
    this.reports.delete(index);
    if (!from) return this.hand.settle(index, rooms);
    this.unwritten++;
    from.postMessage([index, rooms] satisfies Settlement);
  }

  /** Waits until all that was given room is written, and ends the work. */
  async finish(): Promise<void> {
    this.hand.stop();
    await this.until(() => this.unwritten === 0);
    this.dismiss();
  }

  dismiss(): void {
    spareCompiler(false);
    this.hand.stop();
    for (const worker of this.workers.splice(0)) void worker.terminate();
  }

  private hear(message: FromWorker, from?: Worker): void {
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
