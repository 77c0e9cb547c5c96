import { setImmediate } from "node:timers/promises";

const SLICE_MS = 8;

/** For a long loop on the server's thread. Awaited in each round, it lets requests in every few milliseconds. */
export function pauses(): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < SLICE_MS) return;
    await setImmediate();
    since = performance.now();
  };
}
