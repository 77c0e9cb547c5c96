import { InputError, type Json } from "@tracemend/core";
import * as z from "zod";

export const SPLITS = ["train", "dev", "test"] as const;
export type Split = (typeof SPLITS)[number];

export interface SplitOptions {
  /** The shares of train, dev and test, as in `80/10/10`, or of train and test, as in `90/10`. */
  split?: string | undefined;
  /** Dotted paths in the source record. Traces that agree on any one of them stay together. */
  groupBy?: readonly string[] | undefined;
  /** A time in ISO 8601. Test holds the groups with a later trace, and no others. */
  testAfter?: string | undefined;
  /** The dotted path of a trace's time, if it is not under a usual key. */
  timeKey?: string | undefined;
  seed?: number | undefined;
  /** The folder of another export, whose assignment is honoured in place of this folder's own. */
  splitsFrom?: string | undefined;
}

export const rulesSchema = z.object({
  /** They add up to 1. */
  shares: z.object({ train: z.number(), dev: z.number(), test: z.number() }),
  seed: z.number(),
  group_by: z.array(z.string()),
  test_after: z.string().nullable(),
  time_key: z.string().nullable(),
});

export type SplitRules = z.infer<typeof rulesSchema>;

export const START_AFRESH = "To assign every group anew, delete splits.json.";

/** Whether the options ask for splits. Throws an `InputError` for one that means nothing without them. */
export function wantsSplits({ split, splitsFrom, groupBy, testAfter, timeKey, seed }: SplitOptions): boolean {
  if (split !== undefined || splitsFrom !== undefined) return true;
  if (!groupBy?.length && (testAfter ?? timeKey ?? seed) === undefined) return false;
  throw new InputError({
    cause: "--group-by, --test-after, --time-key and --seed shape a split, and none was asked for.",
    remedy: "Add --split 80/10/10.",
  });
}

/** The options over the saved rules. Forgetting a flag must not let a family or a later trace into train. */
export function rulesOf(options: SplitOptions, saved: SplitRules | undefined): SplitRules {
  const { split, groupBy = [], testAfter, timeKey, seed = saved?.seed ?? 0 } = options;
  if (!Number.isSafeInteger(seed))
    throw new InputError({ cause: "the seed is not a whole number.", remedy: "Try --seed 1." });
  const cutOff = testAfter === undefined ? undefined : timeOf(testAfter);
  if (Number.isNaN(cutOff))
    throw new InputError({ cause: `"${testAfter}" is not a time.`, remedy: "Write it as 2025-06-30." });
  const rules = {
    shares: split === undefined ? saved!.shares : sharesOf(split),
    seed,
    group_by: [...new Set([...(saved?.group_by ?? []), ...groupBy])].sort(),
    test_after: cutOff === undefined ? (saved?.test_after ?? null) : new Date(cutOff).toISOString(),
    time_key: timeKey ?? saved?.time_key ?? null,
  };
  if (saved && rules.test_after !== saved.test_after) {
    const made = saved.test_after === null ? "without a cut-off" : `with the cut-off ${saved.test_after}`;
    throw new InputError({ cause: `the saved assignment was made ${made}.`, remedy: START_AFRESH });
  }
  if (rules.test_after !== null && rules.shares.test === 0)
    throw new InputError({ cause: "a cut-off needs a test split.", remedy: "Try --split 80/10/10." });
  return rules;
}

function sharesOf(text: string): SplitRules["shares"] {
  const parts = text
    .split(/[/,:]/)
    .map((part) => (/^\s*(\d+\.?\d*|\.\d+)%?\s*$/.test(part) ? parseFloat(part) : NaN));
  const [train = NaN, dev = NaN, test = NaN] = parts.length === 2 ? [parts[0], 0, parts[1]] : parts;
  const sum = train + dev + test;
  if (
    parts.length <= 3 &&
    train > 0 &&
    train < sum &&
    [1, 100].some((whole) => Math.abs(sum / whole - 1) < 0.011)
  )
    return { train: train / sum, dev: dev / sum, test: test / sum };
  throw new InputError({
    cause: `"${text}" is not a split: that is two or three shares that add up to 100, with some for train and some held out.`,
    remedy: "Write train/dev/test as 80/10/10, or train/test as 90/10.",
  });
}

/** Milliseconds since 1970, or NaN. A time without a zone is in UTC, so that every machine splits alike. */
export function timeOf(value: Json | string): number {
  const text = (typeof value === "string" ? value : (value.id ?? "")).trim();
  if (/^\d{9,19}(\.\d+)?$/.test(text)) {
    // Logs count seconds, milliseconds, microseconds or nanoseconds.
    let time = Number(text) * 1000;
    while (time > 1e14) time /= 1000;
    return time;
  }
  const [, day, clock = "00:00", zone = "Z"] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:[\d:.]+) ?(Z|[+-]\d\d:?\d\d)?)?$/i.exec(text) ?? [];
  return day === undefined ? NaN : Date.parse(`${day}T${clock}${zone}`);
}
