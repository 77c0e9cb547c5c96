import { InputError, type Problem, type Readings } from "@tracemend/core";
import { compares } from "../select/annotators/round.js";
import { ReadAgain } from "../stage.js";
import type { DatasetOptions } from "./options.js";
import { SliceableReadings } from "./slices.js";

/** With more problems than this, they are no longer held in memory, and the input is read again. */
const MOST_HELD_PROBLEMS = 1000;

/** An attempt in which `ChooseAnnotations` decides task by task. */
export interface Attempt {
  /** Holds a problem back, since a later version of its annotation may replace it if the input is read again. */
  onProblem: (problem: Problem) => void;
  /** Reports the problems. Call it once all is read. */
  confirm(): void;
}

/**
 * Runs an export that has to choose among annotations. If the input can be read twice, the first attempt takes the
 * annotations of each task to stand together, and so needs no wait and can use threads. If they do not, the export
 * runs again without an attempt.
 */
export async function tryingTaskByTask<Result>(
  readings: Readings,
  options: DatasetOptions,
  run: (attempt?: Attempt) => Promise<Result>,
): Promise<Result> {
  const source = readings instanceof SliceableReadings ? readings.source : undefined;
  if (!source?.canReadAgain || !(source.mayOverlap || compares(options.annotators ?? "each"))) return run();
  const problems: Problem[] = [];
  const confirm = (): void => problems.splice(0).forEach((problem) => options.onProblem?.(problem));
  try {
    return await run({
      onProblem(problem) {
        if (options.onProblem && problems.push(problem) > MOST_HELD_PROBLEMS) throw new ReadAgain();
      },
      confirm,
    });
  } catch (error) {
    // An error about one trace, such as a time that cannot be read, is void if a later version replaces that trace.
    const mayBeVoid = error instanceof InputError && error.problem.traceId !== undefined;
    if (error instanceof ReadAgain || mayBeVoid) return run();
    confirm();
    throw error;
  }
}
