import { constants } from "node:os";

/** Runs work that cleans up after itself when Ctrl-C or a CI runner stops it. */
export async function interruptibly<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  const signals = ["SIGINT", "SIGTERM"] as const;
  const stop = (name: (typeof signals)[number]): void => controller.abort(name);
  for (const name of signals) process.once(name, stop);
  try {
    return await work(controller.signal);
  } catch (error) {
    const name = signals.find((signal) => signal === error);
    if (name) process.exit(128 + constants.signals[name]);
    throw error;
  } finally {
    for (const name of signals) process.off(name, stop);
  }
}
