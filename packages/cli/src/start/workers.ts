import type { Worker } from "node:worker_threads";

/** From this size of a file on, further threads save more time than they take to start. */
export const SLICED_BYTES = 1 << 24;
/** Each has a heap of its own, so more would pass the 300 MB that an export may take. */
const MOST_THREADS = 3;

let kept: Worker[] | undefined;

/** Further threads, which wait for a job. Until they have one, they do not keep the process alive. */
export function startWorkers(): Worker[] {
  const { availableParallelism } = process.getBuiltinModule("node:os");
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  return Array.from({ length: Math.min(availableParallelism(), MOST_THREADS) - 1 }, () => {
    const worker = new Worker(new URL("worker.cjs", import.meta.url));
    worker.unref();
    // One that fails before it has a job is done without.
    return worker.on("error", () => {});
  });
}

/** Sets threads aside that were started early. */
export function keepWorkers(workers: Worker[] | undefined): void {
  kept = workers;
}

export function takeWorkers(): Worker[] {
  const workers = (kept ?? startWorkers()).filter(({ threadId }) => threadId !== -1);
  kept = undefined;
  for (const worker of workers) worker.ref();
  return workers;
}
