import {
  contentId,
  InputError,
  type Json,
  type JsonInput,
  type Place,
  type Problem,
  problemOf,
  type Reading,
  toJson,
  type TraceOptions,
} from "@tracemend/core";
import { controlNamed } from "../controls.js";
import { readEdits } from "./read-edits.js";
import { enteredTexts, type Result, resultsOf } from "./results.js";
import { readTaskData, type TaskData } from "./task-data.js";

/** The `code` of the problem that an annotation has none of our controls. */
export const NO_CONTROL_MATCHES = "no_control_matches";

export interface FromTaskOptions extends TraceOptions {
  /** Where the task came from, for messages. */
  place?: Place | undefined;
}

export function isLabelStudioTask(record: Json): boolean {
  return record.get("data")?.type === "object" && annotationsOf(record) !== undefined;
}

function annotationsOf(task: Json): Json[] | undefined {
  return (task.get("annotations") ?? task.get("completions"))?.items();
}

/**
 * One reading per annotation of a task in Label Studio's JSON export: a correction, or why there is none.
 * Drafts and predictions are not annotations.
 */
export function fromLabelStudioTask(input: JsonInput, options: FromTaskOptions = {}): Reading[] {
  const task = toJson(input);
  const annotations = annotationsOf(task) ?? [];
  let data: TaskData | undefined;
  return annotations.map((annotation): Reading => {
    if (isSkip(annotation)) return { kind: "left_out", reason: "cancelled" };
    if (annotations.some((other) => supersedes(other, annotation)))
      return { kind: "left_out", reason: "superseded" };
    const place = { ...options.place, task: task.get("id")?.id, annotation: annotation.get("id")?.id };
    const annotator = annotatorOf(annotation);
    const results = resultsOf(annotation);
    try {
      if (results.length > 0 && results.every(({ name }) => controlNamed(name).kind === "unknown")) {
        throw new InputError(unmatched(results));
      }
      data ??= readTaskData(task.get("data") ?? task, options);
      const { matched, edits, confirmed, notes } = readEdits(results, data);
      if (!matched && results.length > 0) throw new InputError(unmatched(results));
      return { kind: "correction", trace: data.trace, annotator, edits, confirmed, notes, place };
    } catch (error) {
      const submitted = enteredTexts(results);
      return {
        kind: "problem",
        problem: problemOf(error, { ...place, traceId: data?.trace.id, annotator, submitted }),
      };
    }
  });
}

function unmatched(results: readonly Result[]): Problem {
  return noControlMatches(results.map(({ name }) => name));
}

export function noControlMatches(names: Iterable<string>): Problem {
  return {
    code: NO_CONTROL_MATCHES,
    cause: `no control has a name that tracemend reads. Found: ${[...new Set(names)].slice(0, 30).join(", ")}.`,
    remedy:
      "Name the boxes <field>_<index> (action_0, thought_3) and final_answer, as `tracemend tasks` does.",
  };
}

function isSkip(annotation: Json): boolean {
  return (annotation.get("was_cancelled") ?? annotation.get("skipped"))?.isTrue ?? false;
}

/** The user's id. Where a server gives only an e-mail address, a pseudonym made from it. */
function annotatorOf(annotation: Json): string {
  const user = annotation.get("completed_by")?.present;
  const name = user?.get("id") ?? user?.get("email") ?? user;
  if (name?.id === undefined) return "unknown";
  return name.id.includes("@") ? `user-${contentId(name).slice(0, 8)}` : name.id;
}

/** One person can submit a task twice. Their last word counts. */
function supersedes(other: Json, annotation: Json): boolean {
  if (other === annotation || isSkip(other) || annotatorOf(other) !== annotatorOf(annotation)) return false;
  const time = (of: Json): number => Date.parse((of.get("updated_at") ?? of.get("created_at"))?.string ?? "");
  return (
    (time(other) - time(annotation) || Number(other.get("id")?.id) - Number(annotation.get("id")?.id)) > 0
  );
}
