import type { Reading, Readings } from "@tracemend/core";
import type { DeletionList } from "../privacy/deletion-list.js";
import { Withholding } from "../privacy/withholding.js";
import { ChooseAnnotations } from "../select/annotators/choose.js";
import { Where } from "../select/where.js";
import { runStages } from "../stage.js";

/** The readings that an export would start from: none on the deletion list, and none that a later version replaces. */
export function currentReadings(
  readings: Readings,
  deleted: DeletionList | undefined,
  where?: string,
): AsyncGenerator<Reading> {
  return runStages(
    [new Withholding({ delete: deleted }), new ChooseAnnotations(), new Where(where, true)],
    readings,
  );
}
