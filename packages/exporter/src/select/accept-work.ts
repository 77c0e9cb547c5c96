import {
  type Correction,
  correctionSchema,
  isCorrection,
  Json,
  LEFT_OUT,
  parseWith,
  isMachineWork,
} from "@tracemend/core";
import type { Stage } from "../stage.js";

/** The stage that lets only a person's work go on. What a model offers makes no row until someone accepts it. */
export const acceptWork: Stage = {
  take(reading) {
    if (!isCorrection(reading)) return [reading];
    requireWhole(reading);
    if (!isMachineWork(reading)) return [reading];
    const { time, version } = reading;
    return [{ kind: "left_out", reason: LEFT_OUT.proposal, time, version }];
  },
};

/** The same for a shard, which keeps proposals for the command that reads it. */
export const wholeWork: Stage = {
  take: (reading) => (reading.kind === "proposal" ? [reading] : acceptWork.take(reading)),
};

/** Throws an `InputError` for a correction that a program passed without one of its three required parts. */
function requireWhole(reading: Correction): void {
  const { trace, annotator, edits } = reading as Partial<typeof reading>;
  // The schema is too slow to run on every record, so it only words the error.
  if (typeof annotator === "string" && Array.isArray(edits) && trace?.source instanceof Json) return;
  const remedy =
    "A correction has a `trace` from parseTrace, the name of its `annotator`, and a list of `edits`.";
  parseWith(correctionSchema, reading, { traceId: trace?.id, remedy }, (message, path) => ({
    field: path.join("."),
    cause: `this is not a correction (${message}).`,
  }));
}
