import { type Problem, revise, type Revision, type Trace } from "@tracemend/core";
import { EnvironmentError } from "../environments/environment-error.js";
import type { Work } from "./episode.js";

/** The revision that work makes of a trace. Edits that do not fit stop the episode, unless `otherwise` gives a value. */
export function revisionOf<Otherwise = never>(
  trace: Trace,
  { edits = [], confirmed, kept }: Work,
  otherwise: (problem: Problem) => Otherwise = stop,
): Revision | Otherwise {
  const outcome = revise(trace, edits, confirmed, kept);
  return outcome.ok ? outcome.revision : otherwise(outcome.problem);
}

function stop({ cause }: Problem): never {
  throw new EnvironmentError("cannot_run", `the trace cannot hold the new turn: ${cause}`);
}
