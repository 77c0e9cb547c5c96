import {
  contentId,
  type Json,
  promptOf,
  taskIdOf,
  type Trace,
  valueAt,
  withoutSuffix,
} from "@tracemend/core";
import { digest } from "../../compact/keys.js";
import { shingle, type Shingled } from "../../duplicates/shingles.js";
import type { SplitRules } from "../../manifest/splits.js";
import { isLater } from "./cut-off.js";

/** The rules that say what a split looks at. The shares and the seed only matter once all is read. */
export type GroupRules = Pick<SplitRules, "group_by" | "test_after" | "time_key">;

/** All that a split needs to know of a trace, as plain data. */
export interface SplitFacts {
  /** Three numbers for each key: the position of its kind in `keyKinds`, and the halves of its hash. */
  keys: number[];
  prompt: Shingled;
  /** The paths to group by that it has no value under, and then the keys that it does have, for a message. */
  lacks: { paths: string[]; keys: string[] } | undefined;
  /** Whether it was made after the cut-off. Undefined if there is none, or it states no time. */
  isLater: boolean | undefined;
}

/** Traces that share a key of any of these kinds stay together. */
export const keyKinds = (paths: readonly string[]): string[] => [
  "trace id",
  "task id",
  "prompt",
  ...paths.map((path) => `key ${path}`),
];

/** Throws an `InputError` for a time that cannot be understood. */
export function splitFacts(trace: Trace, traceId: string, rules: GroupRules): SplitFacts {
  const { shingles, wording } = shingle(promptOf(trace));
  const taskId = taskIdOf(trace);
  const atPaths = rules.group_by.map((path) => valuesOf(valueAt(trace.source, path)));
  // Which of two traces with one id got the suffix depends on the order of an earlier input.
  const values = [[withoutSuffix(trace.id)], taskId === undefined ? [] : [taskId], [wording], ...atPaths];
  const keys: number[] = [];
  keyKinds(rules.group_by).forEach((kind, at) => {
    for (const value of values[at]!) keys.push(at, ...digest(`${kind}\0${value}`));
  });
  const paths = rules.group_by.filter((_, at) => atPaths[at]!.length === 0);
  return {
    keys,
    prompt: { shingles: shingles.slice(), wording },
    lacks: paths.length > 0 ? { paths, keys: trace.source.keys().slice(0, 30) } : undefined,
    isLater: isLater(trace, traceId, rules),
  };
}

/** Each item of a list is a value of its own: two traces that touch one source object belong together. */
function valuesOf(value: Json | undefined): string[] {
  const values = value?.type === "array" ? value.items() : value ? [value] : [];
  return values.flatMap((item) => (item.present && (item.id ?? contentId(item))) || []);
}
