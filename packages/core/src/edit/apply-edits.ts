import { problemOf } from "../problem.js";
import { parseTrace } from "../trace/parse-trace.js";
import type { Trace } from "../trace/trace.js";
import type { Edit } from "./edit.js";
import { type Outcome, revise } from "./revise.js";

/**
 * The corrected trace, whose `source` is the original record, in its own format, with only the edited
 * values changed. If any edit does not fit, none is applied and the problem says why.
 */
export function applyEdits(trace: Trace, edits: readonly Edit[]): Outcome<{ trace: Trace }> {
  const outcome = revise(trace, edits);
  if (!outcome.ok) return outcome;
  if (outcome.revision.changes.length === 0) return { ok: true, trace };
  try {
    const source = trace.format.rebuild(outcome.revision);
    const rebuilt = parseTrace(source, { ...trace.keys, format: trace.format.name, id: trace.id });
    return { ok: true, trace: { ...rebuilt, reward: undefined, corrected: true } };
  } catch (error) {
    return { ok: false, problem: problemOf(error, { traceId: trace.id }) };
  }
}
