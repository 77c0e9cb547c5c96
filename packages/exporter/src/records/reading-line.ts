import { type Json, jsonPieces, readAs, restoreTrace, type Reading, type Trace } from "@tracemend/core";

export const SHARD_KEY = "tracemend_shard";
export const SHARD_VERSION = 1;

type Traces = Partial<Record<"trace" | "a" | "b", Trace>>;

/** A reading as one line of JSON. Each trace goes with its source, byte for byte. */
export function readingLine(reading: Reading): Uint8Array {
  const { trace, a, b, ...rest } = reading as Reading & Traces;
  const [own, first, second] = [trace, a, b].map((one) => one && storedTrace(one));
  return shardLine({ reading: rest, trace: own, a: first, b: second });
}

export function shardLine(members: object): Uint8Array {
  return bytesOf({ [SHARD_KEY]: SHARD_VERSION, ...members });
}

/** A value as one line of JSON. */
export function bytesOf(value: object): Uint8Array {
  const pieces = [...jsonPieces(value), "\n"];
  return Buffer.concat(pieces.map((piece) => (typeof piece === "string" ? Buffer.from(piece) : piece)));
}

/** All that `restoredTrace` needs. */
export function storedTrace(trace: Trace): object {
  return { read_as: readAs(trace), corrected: trace.corrected, source: trace.source };
}

export function restoredTrace(stored: Json): Trace {
  const [source = {}, options] = [stored.get("source"), stored.get("read_as")?.toJSON()];
  return restoreTrace(source, options, stored.get("corrected")?.isTrue);
}

/** Reads lines of `readingLine` back. */
export class ReadingLines {
  /** The annotations of a trace stand together, and share the work that an export does once per trace. */
  private last: { stored: Json; trace: Trace } | undefined;

  read(line: Json): Reading {
    const reading = { ...(line.get("reading")?.toJSON() as Reading & Traces) };
    for (const key of ["trace", "a", "b"] as const) {
      const stored = line.get(key);
      if (stored) reading[key] = this.traceOf(stored);
    }
    return reading;
  }

  private traceOf(stored: Json): Trace {
    if (!this.last?.stored.sameBytes(stored)) this.last = { stored, trace: restoredTrace(stored) };
    return this.last.trace;
  }
}
