import type { Json } from "./json.js";

/** Where values wait for the end of an input. One that keeps them on disk lets the input be larger than memory. */
export interface JsonStore {
  /** Returns the value's number, which counts from 0. */
  add(value: Json): number;
  at(number: number): Json;
  /** `at` never waits, so a long run of reads awaits this, to let timers and signal handlers run. */
  pause?(): Promise<void> | undefined;
  /** Frees what it holds outside memory. */
  close?(): void;
}

export function memoryStore(): JsonStore {
  const values: Json[] = [];
  return { add: (value) => values.push(value) - 1, at: (number) => values[number]! };
}
