import { InputError, valueAt } from "@tracemend/core";
import type { EditedTrace } from "@tracemend/rows";
import { TIME_KEYS, TIME_PATHS, timeOf } from "../../records/trace-time.js";

/** Tells which traces were made after a time. */
export class CutOff {
  /** For each annotation, whether its trace is later; undefined if it states no time. */
  readonly later: (boolean | undefined)[] = [];
  private readonly time: number;
  private readonly paths: string[];

  constructor(time: string, path: string | null) {
    this.time = timeOf(time);
    this.paths = path === null ? TIME_PATHS : [path];
  }

  add({ revision: { original }, traceId }: EditedTrace): void {
    const field = this.paths.find((path) => valueAt(original.source, path));
    if (field === undefined) return void this.later.push(undefined);
    const value = valueAt(original.source, field)!;
    const time = timeOf(value);
    if (Number.isNaN(time)) {
      throw new InputError({
        traceId,
        field,
        cause: `${value.toString().slice(0, 60)} is not a time.`,
        remedy: "With --time-key, name a key that holds ISO 8601 or a Unix time.",
      });
    }
    this.later.push(time > this.time);
  }

  /** How many annotations state no time. Throws an `InputError` if that is all of them. */
  untimed(): number {
    const count = this.later.filter((later) => later === undefined).length;
    if (count < this.later.length) return count;
    throw new InputError({
      cause: `no trace has a time under ${this.paths.slice(0, TIME_KEYS.length).join(", ")}.`,
      remedy: "Name its key with --time-key.",
    });
  }
}
