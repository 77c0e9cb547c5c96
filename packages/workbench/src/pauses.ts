import { setTimeout } from "node:timers/promises";

const SLICE_MS = 15;

/** For a long loop on the server's thread. Awaited in each round, it lets requests in every few milliseconds. */
export function pauses(): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < SLICE_MS) return;
    // A save waits for the disk some twenty times. With `setImmediate`, each wait would last a whole slice.
    await setTimeout(1);
    since = performance.now();
  };
}
