import { Json, type Piece, type Side, type Trace } from "@tracemend/core";

/** `{task, steps, final_answer}`, mostly as slices of the source. */
export function plainView({ task }: Trace, { steps, finalAnswer }: Side): Piece[] {
  return [
    '{"task":',
    task.value.bytes,
    ',"steps":[',
    ...Json.commaSeparated(steps.map((step) => step.plain)),
    '],"final_answer":',
    finalAnswer?.value.bytes ?? "null",
    "}",
  ];
}
