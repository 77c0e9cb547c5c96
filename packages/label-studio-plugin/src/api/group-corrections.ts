import { type Correction, type Problem, type Reading, revise, type Trace } from "@tracemend/core";
import { traceKey } from "./index-project.js";

export type Source<Item> = AsyncIterable<Item> | Iterable<Item>;

/** A trace with all that goes on its task. */
export interface Group {
  trace: Trace;
  corrections: Correction[];
  predictions: Correction[];
}

export interface Grouped {
  /** By `traceKey`. */
  groups: Map<string, Group>;
  /** What a reader had already set aside, such as skips and rejected work. */
  leftOut: number;
  problems: Problem[];
}

export async function groupCorrections(
  sources: Record<"corrections" | "predictions", Source<Reading>>,
): Promise<Grouped> {
  const grouped: Grouped = { groups: new Map(), leftOut: 0, problems: [] };
  for (const kind of ["corrections", "predictions"] as const) {
    for await (const reading of sources[kind]) {
      if (reading.kind === "left_out" || reading.kind === "comparison") grouped.leftOut++;
      else if (reading.kind === "problem") grouped.problems.push(reading.problem);
      else {
        const { trace, annotator, place } = reading;
        const key = traceKey(trace);
        const group = grouped.groups.get(key) ?? { trace, corrections: [], predictions: [] };
        grouped.groups.set(key, group);
        const problem = problemIn(reading);
        if (problem) grouped.problems.push({ ...place, traceId: trace.id, annotator, ...problem });
        else group[kind].push(reading);
      }
    }
  }
  return grouped;
}

function problemIn({ trace, edits, confirmed, labels, intent }: Correction): Problem | undefined {
  // Either would come back as a plain repair: a planted error as the better side, a bad step as approved.
  if (intent === "corrupt" || labels?.outcome || labels?.steps.length) {
    return {
      cause: `the task has no place for ${intent === "corrupt" ? "an error made on purpose" : "its labels"}, so it was not sent.`,
      remedy: "Pass this file to `tracemend export` beside the pulled project.",
    };
  }
  const outcome = revise(trace, edits, confirmed);
  return outcome.ok ? undefined : outcome.problem;
}
