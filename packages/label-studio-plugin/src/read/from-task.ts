import { type JsonInput, type Place, type Reading, toJson } from "@tracemend/core";
import { type ReadOptions, readSubmissions } from "./read-submission.js";
import { inTask } from "./shapes/task.js";

/**
 * One reading per annotation of a task in Label Studio's JSON export: a correction, or why there is none.
 * Drafts and predictions are not annotations. The last argument says where the task stood, for messages.
 */
export function fromLabelStudioTask(
  input: JsonInput,
  options: ReadOptions = {},
  place: Place = {},
): Reading[] {
  return readSubmissions(inTask(toJson(input)) ?? [], options, place);
}
