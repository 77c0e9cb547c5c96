import {
  type Json,
  jsonPieces,
  parseTrace,
  type Reading,
  type Trace,
  type TraceOptions,
} from "@tracemend/core";

export const SHARD_KEY = "tracemend_shard";
export const SHARD_VERSION = 1;

type Traces = Partial<Record<"trace" | "a" | "b", Trace>>;

/** A reading as one line of JSON. Each trace goes with its source, byte for byte. */
export function readingLine(reading: Reading): Uint8Array {
  const { trace, a, b, ...rest } = reading as Reading & Traces;
  const [own, first, second] = [trace, a, b].map(
    (one) =>
      one && {
        read_as: { ...one.keys, id: one.id, format: one.format.name },
        corrected: one.corrected,
        source: one.source,
      },
  );
  return shardLine({ reading: rest, trace: own, a: first, b: second });
}

export function shardLine(members: object): Uint8Array {
  const pieces = [...jsonPieces({ [SHARD_KEY]: SHARD_VERSION, ...members }), "\n"];
  return Buffer.concat(pieces.map((piece) => (typeof piece === "string" ? Buffer.from(piece) : piece)));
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
    if (this.last?.stored.sameBytes(stored)) return this.last.trace;
    const parsed = parseTrace(stored.get("source") ?? {}, stored.get("read_as")?.toJSON() as TraceOptions);
    const trace: Trace = stored.get("corrected")?.isTrue
      ? { ...parsed, reward: undefined, corrected: true }
      : parsed;
    this.last = { stored, trace };
    return trace;
  }
}
