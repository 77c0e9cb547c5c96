import type { Worker } from "node:worker_threads";
import { scriptBeside } from "./script-beside.js";

/** From this size of an input on, further threads save more time than they take to start. */
export const SLICED_BYTES = 1 << 24;
/** Each has a heap of its own, so more would pass the 300 MB that an export may take. */
const MOST_THREADS = 3;

/** Further threads, which wait for a job. Until they have one, they do not keep the process alive. */
export function startWorkers(script: URL): Worker[] {
  const { availableParallelism } = process.getBuiltinModule("node:os");
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  return Array.from({ length: Math.min(availableParallelism(), MOST_THREADS) - 1 }, () => {
    // A thread would inherit the program's flags, and cannot start under some, such as `--input-type`.
    const worker = new Worker(script, { execArgv: [] });
    worker.unref();
    // A worker that fails before it has a job is ignored, and the other threads do its share.
    return worker.on("error", () => {});
  });
}

/** What a program that owns its process can do for speed. The command does; the library leaves V8 alone. */
export interface ThreadHost {
  workers(): Worker[];
  /** Called before this thread reads a large input alone. */
  onLargeInput(): void;
  /** Told whether the code that is worth optimising has run by now. */
  onWarm(isWarm: boolean): void;
}

export const threadHost: ThreadHost = {
  workers() {
    // Without the script, one thread does all the work.
    const script = scriptBeside("slice-thread.js");
    return script ? startWorkers(script) : [];
  },
  onLargeInput() {},
  onWarm() {},
};

/** How long threads wait for the next file. Starting them again, and warming them up, takes longer than many a file. */
const IDLE_MS = 1000;

let idle: { workers: Worker[]; timer: NodeJS.Timeout } | undefined;

export function takeWorkers(): Worker[] {
  clearTimeout(idle?.timer);
  const workers = (idle?.workers ?? threadHost.workers()).filter(({ threadId }) => threadId !== -1);
  idle = undefined;
  for (const worker of workers) worker.ref();
  return workers;
}

/** Keeps threads for the next file, for a moment. They do not keep the process alive. */
export function keepWorkers(workers: Worker[]): void {
  const stop = (): void => workers.forEach((worker) => void worker.terminate());
  if (idle || workers.length === 0) return stop();
  for (const worker of workers) worker.unref();
  idle = { workers, timer: setTimeout(() => ((idle = undefined), stop()), IDLE_MS).unref() };
}
