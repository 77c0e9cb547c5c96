/** The items of a source until the signal aborts, even while the source keeps the reader waiting. */
export function untilAborted<Item>(
  source: AsyncIterable<Item> | Iterable<Item>,
  signal: AbortSignal,
): AsyncIterable<Item> {
  const items = Symbol.asyncIterator in source ? source[Symbol.asyncIterator]() : source[Symbol.iterator]();
  let fail: ((reason: unknown) => void) | undefined;
  const stop = (): void => {
    signal.removeEventListener("abort", stop);
    fail?.(signal.reason);
    // A source that is stuck would never answer, so its clean-up is started and not awaited.
    Promise.resolve(items.return?.()).catch(() => {});
  };
  signal.addEventListener("abort", stop);
  const iterator: AsyncIterator<Item> = {
    next: () =>
      new Promise((resolve, reject) => {
        signal.throwIfAborted();
        fail = reject;
        Promise.resolve(items.next()).then((result) => {
          if (result.done) signal.removeEventListener("abort", stop);
          resolve(result);
        }, reject);
      }),
    return: () => {
      stop();
      return Promise.resolve({ done: true, value: undefined });
    },
  };
  return { [Symbol.asyncIterator]: () => iterator };
}
