import {
  correctionSchema,
  counted,
  InputError,
  type Json,
  parseWith,
  type Place,
  type Problem,
  problemOf,
  type Reading,
} from "@tracemend/core";
import * as z from "zod";
import type { Screened } from "../privacy/redactor.js";
import { ReadingLines, SHARD_KEY, SHARD_VERSION } from "../records/reading-line.js";

/** The `file` of a place in the standard input. */
export const STDIN = "stdin";
const AGAIN = "Make the shard again with this version of tracemend, and keep its lines as they are.";
/** How many missing shards a message names. */
const NAMED_SHARDS = 10;

const problemSchema = z.lazy(() => z.object({ cause: z.string(), remedy: z.string() }));
const endSchema = z.lazy(() =>
  z.object({
    lines: z.int(),
    records: z.int(),
    refusal: problemSchema.optional(),
    position: z
      .object({ number: z.int().positive(), of: z.int().positive() })
      .refine(({ number, of }) => number <= of)
      .optional(),
  }),
);
const readingSchema = z.lazy(() => {
  const { trace } = correctionSchema.shape;
  return z.discriminatedUnion("kind", [
    correctionSchema.extend({ kind: z.enum(["correction", "proposal"]).optional() }),
    z.object({
      kind: z.literal("comparison"),
      a: trace,
      b: trace,
      votes: z.array(z.object({ annotator: z.string() })),
    }),
    z.object({ kind: z.literal("left_out"), reason: z.string() }),
    z.object({ kind: z.literal("problem"), problem: problemSchema }),
  ]);
});

/** Reads shards back, in one file each or one after the other, and refuses one that is not whole. */
export class ShardReader {
  /** The records that the shards so far took from stdin. */
  records = 0;
  /** The first reason for which an export of one shard's input would have stopped. */
  refusal: Problem | undefined;
  /** How many shards were read to their end. */
  count = 0;
  /** For each size of set, how often each number came. Two sets may have the same size. */
  private readonly sets = new Map<number, Map<number, number>>();
  private readonly lines = new ReadingLines();
  /** The lines since the last end. */
  private pending = 0;

  /** The annotation in a shard's line, and none for its end. Undefined for any other record. */
  read(record: Json, place: Place = {}): Reading[] | undefined {
    const version = record.get(SHARD_KEY);
    if (!version) return undefined;
    try {
      if (version.id !== String(SHARD_VERSION))
        throw new InputError({ cause: "another version of tracemend wrote this shard.", remedy: AGAIN });
      const end = record.get("end");
      if (!end) return [this.renumbered(valid(this.lines.read(record), readingSchema))];
      this.end(valid(end.toJSON() as z.infer<typeof endSchema>, endSchema));
      return [];
    } catch (error) {
      throw new InputError(problemOf(error, place));
    }
  }

  /** @internal Counts lines of a shard that were not read, because their rows were stored. */
  passOver(lines: number): void {
    this.pending += lines;
  }

  /** Throws an `InputError` if the lines of a shard were read, and not its end. */
  requireEnd(file: string): void {
    if (this.pending === 0) return;
    throw new InputError({ file, cause: "the shard is cut off: its last line is missing.", remedy: AGAIN });
  }

  /** After the last shard: throws an `InputError` if shards have numbers, and one of their set did not come. */
  requireAll(): void {
    for (const [size, times] of this.sets) {
      const most = [...times.values()].reduce((a, b) => Math.max(a, b));
      const lacking = size - [...times.values()].filter((count) => count === most).length;
      if (lacking === 0) continue;
      const numbers: number[] = [];
      for (let number = 1; numbers.length < Math.min(lacking, NAMED_SHARDS); number++)
        if (times.get(number) !== most) numbers.push(number);
      const named = `${numbers.join(", ")}${lacking > numbers.length ? " and more" : ""}`;
      throw new InputError({
        cause: `of a set of ${counted(size, "shard")}, ${lacking} ${lacking === 1 ? "is" : "are"} missing: number ${named}.`,
        remedy:
          "Run the filter on those parts again. Remove any shard that is a copy, or left from another run.",
      });
    }
  }

  private end({ lines, records, refusal, position }: z.infer<typeof endSchema>): void {
    if (lines !== this.pending) {
      throw new InputError({
        cause: `the shard that ends here was written with ${lines} lines, and ${this.pending} came before its end.`,
        remedy: AGAIN,
      });
    }
    this.refusal ??= refusal && this.moved(refusal);
    this.records += records;
    this.pending = 0;
    this.count++;
    if (!position) return;
    const times = this.sets.get(position.of) ?? new Map<number, number>();
    this.sets.set(position.of, times.set(position.number, (times.get(position.number) ?? 0) + 1));
  }

  private renumbered(reading: Reading): Reading {
    this.pending++;
    if (reading.kind === "problem") this.moved(reading.problem);
    else if (reading.kind !== "left_out" && reading.place) this.moved(reading.place);
    const verdict = (reading as Screened).screening?.verdict;
    if (verdict?.kind === "problem") this.moved(verdict.problem);
    return reading;
  }

  /** @internal Shards of stdin are consecutive parts of one stream, and a message names the record's place in that. */
  moved<Where>(where: Where & Place): Where {
    if (where.file === STDIN && where.record !== undefined) where.record += this.records;
    return where;
  }
}

function valid<Value>(value: Value, schema: z.ZodType): Value {
  parseWith(schema, value, { remedy: AGAIN }, (message, path) => ({
    field: path.join("."),
    cause: `this is not a line of a shard (${message}).`,
  }));
  return value;
}
