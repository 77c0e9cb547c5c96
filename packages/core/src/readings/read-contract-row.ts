import { checkContractRow, CHOICES } from "../contracts/check-row.js";
import { CONTRACT_VERSION, type PreferencePair, type ProcessSample } from "../contracts/schemas.js";
import { parseTrace } from "../formats/parse-trace.js";
import { Json } from "../json/json.js";
import { STEP_AXES, type StepLabel } from "../labels/labels.js";
import { InputError, type Place, problemOf } from "../problem.js";
import type { Trace } from "../trace/trace.js";
import type { Comparison } from "./comparison.js";
import type { Reading } from "./correction.js";

/** The annotator of a trace that nobody annotated. */
export const NOBODY = "";

/** A row of any contract as an input of an export. A faulty row is a problem that names its field. */
export function readContractRow(record: Json, place: Place = {}): Reading {
  try {
    const row = checkContractRow(record);
    if (row.contract === "preference_pair") return { ...comparisonIn(record, row), place };
    if (row.contract !== "process_sample") {
      const annotator = row.contract === "demonstration" ? row.provenance.annotator : undefined;
      return { trace: parseTrace(record), annotator: annotator ?? NOBODY, edits: [], place };
    }
    // Without the labels, the samples of several annotators are one trace again.
    const trace = parseTrace({ ...membersOf(record), annotator: null, step_labels: [], outcome: null });
    const labels = { steps: row.step_labels.flatMap(labelIn), ...(row.outcome && { outcome: row.outcome }) };
    return { trace, annotator: row.annotator ?? "unknown", edits: [], labels, place };
  } catch (error) {
    return { kind: "problem", problem: problemOf(error, { ...place, traceId: record.get("trace_id")?.id }) };
  }
}

function membersOf(object: Json): Record<string, Json> {
  return Object.fromEntries(object.mapMembers((name, value) => [name, value]));
}

function labelIn(given: ProcessSample["step_labels"][number]): StepLabel[] {
  const label: StepLabel = { step: given.step_index };
  for (const axis of STEP_AXES) if (typeof given[axis] === "boolean") label[axis] = given[axis];
  if (given.error_type) label.errorType = given.error_type;
  return Object.keys(label).length > 1 ? [label] : [];
}

function comparisonIn(record: Json, row: PreferencePair): Comparison {
  const sideOf = (key: "chosen" | "rejected"): Trace => {
    const side = record.get(key)!;
    const prompt = [record, side].flatMap((holder) => holder.get("prompt")?.items() ?? []);
    if (prompt.length === 0)
      throw new InputError({ field: "prompt", cause: `the ${key} run has none.`, remedy: "Give the task." });
    const header = { contract: "environment_trajectory", version: CONTRACT_VERSION, task_id: row.task_id };
    return parseTrace(Json.from({ ...header, ...membersOf(side), prompt }));
  };
  const { source, detail, annotator } = row.negative;
  return {
    kind: "comparison",
    a: sideOf("chosen"),
    b: sideOf("rejected"),
    criterion: row.criterion ?? undefined,
    votes: row.votes.map((vote) => ({
      annotator: vote.annotator,
      group: vote.group ?? undefined,
      confidence: vote.confidence ?? undefined,
      choice: CHOICES[vote.choice],
      bothAcceptable: vote.both_acceptable ?? undefined,
    })),
    negative:
      source === "vote"
        ? undefined
        : {
            source,
            detail: detail ?? undefined,
            annotator: annotator ?? undefined,
            continuedBy: row.continued_by ?? undefined,
            proposedBy: row.proposed_by ?? undefined,
          },
  };
}
