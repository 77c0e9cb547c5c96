import { type Correction, isProposal, Json, type Trace } from "@tracemend/core";
import { importMark } from "../annotation/import-mark.js";
import { type PageOptions, type TaskWriter, taskWriter } from "../write/to-task.js";
import type { AnyIterable, Grouped, TaskGroup } from "./group-corrections.js";
import { type AdditionKind, traceKey } from "./index-project.js";

/** The queue shows the predictions of one model version only, so all proposals have this one. */
const PROPOSALS_VERSION = "tracemend suggest";

export const modelVersionOf = (prediction: Correction): string =>
  isProposal(prediction) ? PROPOSALS_VERSION : prediction.annotator;

export type TaskWithWork = { data: Json } & Record<AdditionKind, Json[]>;

/** A trace's task, with its corrections as annotations that name their annotators, and its predictions. */
export function taskWithWork(
  taskFor: TaskWriter,
  { trace, corrections, predictions }: TaskGroup,
  { modelVersion, fullCards }: { modelVersion?: string | undefined; fullCards?: boolean } = {},
): TaskWithWork {
  const suggested = predictions.map((one) => ({ ...one, annotator: modelVersion ?? modelVersionOf(one) }));
  const task = Json.from(taskFor(trace, { corrections, predictions: suggested, fullCards }));
  const annotations = corrections.map((correction, at) => {
    const result = [...task.dig("annotations", at, "result")!.items(), importMark(correction)];
    return Json.from({ result, ground_truth: false });
  });
  return { data: task.get("data")!, annotations, predictions: task.get("predictions")!.items() };
}

/** The tasks of these traces, and then of those that only the corrections and predictions bring. */
export async function* tasksWithWork(
  traces: AnyIterable<Trace>,
  { groups }: Grouped,
  page: PageOptions,
): AsyncGenerator<object> {
  const [taskFor, left] = [taskWriter(page), new Map(groups)];
  for await (const trace of traces) {
    const key = left.size > 0 ? traceKey(trace, page.intent) : "";
    const group = left.get(key);
    left.delete(key);
    yield group ? taskWithWork(taskFor, { ...group, trace }) : taskFor(trace);
  }
  for (const group of left.values()) yield taskWithWork(taskFor, group);
}
