import {
  checkCorrection,
  type Correction,
  type Problem,
  type Reading,
  type Trace,
  isMachineWork,
} from "@tracemend/core";
import { traceKey } from "./index-project.js";

export type AnyIterable<Item> = AsyncIterable<Item> | Iterable<Item>;

/** A trace with all that goes on its task. */
export interface TaskGroup {
  trace: Trace;
  intent: Correction["intent"];
  corrections: Correction[];
  predictions: Correction[];
}

export interface Grouped {
  /** By `traceKey`. */
  groups: Map<string, TaskGroup>;
  /** What a reader had already set aside, such as skips and rejected work. */
  leftOut: number;
  problems: Problem[];
}

export async function groupCorrections(
  sources: Record<"corrections" | "predictions", AnyIterable<Reading>>,
): Promise<Grouped> {
  const grouped: Grouped = { groups: new Map(), leftOut: 0, problems: [] };
  for (const kind of ["corrections", "predictions"] as const) {
    for await (const reading of sources[kind]) {
      if (reading.kind === "left_out" || reading.kind === "comparison") grouped.leftOut++;
      else if (reading.kind === "problem") grouped.problems.push(reading.problem);
      else {
        const { trace, annotator, place, intent = "repair" } = reading;
        const key = traceKey(trace, intent);
        const group = grouped.groups.get(key) ?? { trace, intent, corrections: [], predictions: [] };
        grouped.groups.set(key, group);
        const outcome = checkCorrection(reading);
        if (!outcome.ok) grouped.problems.push({ ...place, annotator, ...outcome.problem });
        // Stored as an annotation, a machine's work would pass for a person's.
        else group[isMachineWork(reading) ? "predictions" : kind].push({ ...reading, intent });
      }
    }
  }
  return grouped;
}
