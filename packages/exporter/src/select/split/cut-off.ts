import { InputError, type Trace, valueAt } from "@tracemend/core";
import type { SplitRules } from "../../manifest/splits.js";
import { TIME_KEYS, TIME_PATHS, timeOf } from "../../records/trace-time.js";

type CutOff = Pick<SplitRules, "test_after" | "time_key">;

const pathsOf = ({ time_key: key }: CutOff): string[] => (key === null ? TIME_PATHS : [key]);

/** Whether a trace was made after the cut-off. Undefined if there is none, or the trace states no time. */
export function isLater({ source }: Trace, traceId: string, rules: CutOff): boolean | undefined {
  if (rules.test_after === null) return undefined;
  const field = pathsOf(rules).find((path) => valueAt(source, path));
  if (field === undefined) return undefined;
  const value = valueAt(source, field)!;
  const time = timeOf(value);
  if (!Number.isNaN(time)) return time > timeOf(rules.test_after);
  throw new InputError({
    traceId,
    field,
    cause: `${value.toString().slice(0, 60)} is not a time.`,
    remedy: "With --time-key, name a key that holds ISO 8601 or a Unix time.",
  });
}

/** How many annotations state no time, given `isLater` of each. Throws an `InputError` if that is all of them. */
export function countUntimed(later: readonly (boolean | undefined)[], rules: CutOff): number {
  const count = later.filter((answer) => answer === undefined).length;
  if (count < later.length) return count;
  throw new InputError({
    cause: `no trace has a time under ${pathsOf(rules).slice(0, TIME_KEYS.length).join(", ")}.`,
    remedy: "Name its key with --time-key.",
  });
}
