import type { Worker } from "node:worker_threads";
import { startWorkers } from "@tracemend/files";

/**
 * Gives the further threads for a large input. A thread takes as long to start as the command does, so with `isEarly`
 * the first ones start now, side by side with it.
 */
export function workersFor(isEarly: boolean): () => Worker[] {
  const start = (): Worker[] => startWorkers(new URL("worker.cjs", import.meta.url));
  const early = isEarly ? [start()] : [];
  return () => early.pop() ?? start();
}
