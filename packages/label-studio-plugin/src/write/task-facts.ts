import { type Trace, traceFacts } from "@tracemend/core";
import { storable } from "../annotation/storable.js";

/** The facts that are numbers. The list of tasks compares a column as text until it is told otherwise. */
export const NUMBER_FACTS = ["reward", "steps"];

/**
 * Plain keys of a task's data, by which the list of tasks filters and sorts. They have the names that `--where`
 * knows, but for `task_id`. None ends in a number or starts with `label_`, as controls' names do.
 */
export function taskFacts(trace: Trace, hideOutcome: boolean): object {
  const { task, outcome, reward, ending, steps, model, tool, failed_call } = traceFacts(trace);
  return {
    ...(!hideOutcome && { outcome, reward, ending }),
    steps,
    task_id: storable(task),
    model: model && storable(model),
    tool: listed(tool),
    failed_call: listed(failed_call),
  };
}

const listed = (names: readonly string[]): string | undefined => storable(names.join(", ")) || undefined;
