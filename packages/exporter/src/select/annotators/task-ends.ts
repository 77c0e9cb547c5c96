import type { Reading } from "@tracemend/core";

export function traceIdIn(reading: Reading): string | undefined {
  if (reading.kind === "left_out" || reading.kind === "comparison") return undefined;
  return reading.kind === "problem" ? (reading.trace?.id ?? reading.problem.traceId) : reading.trace.id;
}

/** Finds the places in a stream of readings at which the annotations of one task end and those of another begin. */
export class TaskEnds {
  private task: string | undefined;
  private traceId: string | undefined;

  /** Call it with each reading in turn. One that names neither a task nor a trace belongs to those before it. */
  startsAnother(reading: Reading): boolean {
    const [task, traceId] = [reading.version?.task, traceIdIn(reading)];
    const likeness = [isSame(task, this.task), isSame(traceId, this.traceId)];
    const isAnother = likeness.includes(false) && !likeness.includes(true);
    this.task = task ?? (isAnother ? undefined : this.task);
    this.traceId = traceId ?? (isAnother ? undefined : this.traceId);
    return isAnother;
  }
}

/** Undefined if either is unknown. */
const isSame = (one: string | undefined, other: string | undefined): boolean | undefined =>
  one === undefined || other === undefined ? undefined : one === other;
