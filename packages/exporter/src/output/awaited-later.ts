/** A failure is thrown where the promise is awaited. Until then it must not count as unhandled. */
export function awaitedLater<Value>(promise: Promise<Value>): Promise<Value> {
  promise.catch(() => {});
  return promise;
}
