import { InputError, type Json, type Place, type Reading, type TraceOptions } from "@tracemend/core";
import { isCorrectionRecord, readCorrectionRecord } from "@tracemend/exporter";
import {
  fromLabelStudioTask,
  isLabelStudioTask,
  NO_CONTROL_MATCHES,
  noControlMatches,
} from "@tracemend/label-studio-plugin";
import { holdsSaves, readSaves } from "../edit/saves.js";
import { type InputFile, recordsIn } from "./files.js";
import { readPotatoProject } from "./potato.js";
import { isPotatoConfig } from "./potato-project.js";

/** The annotations in a record; undefined if it is of no kind that holds any. */
function readingsIn(record: Json, place: Place, options: TraceOptions): Reading[] | undefined {
  if (isLabelStudioTask(record)) return fromLabelStudioTask(record, options, place);
  if (isCorrectionRecord(record)) return [readCorrectionRecord(record, place)];
  return undefined;
}

/** The annotations in a file, of whichever kind it is. */
async function* readingsInFile(file: InputFile, options: TraceOptions): AsyncGenerator<Reading> {
  if (isPotatoConfig(file.name)) return yield* readPotatoProject(file.name, options);
  if (await holdsSaves(file)) return yield* readSaves(file);
  for await (const { value, number } of recordsIn(file)) {
    const place = { file: file.name, record: number };
    let readings = readingsIn(value, place, options);
    if (!readings) {
      const problem = {
        ...place,
        cause: `this is neither a Label Studio task with annotations nor a correction. Its keys are: ${value.keys().slice(0, 30).join(", ") || "none"}.`,
        remedy:
          "Export the project from Label Studio as JSON. For traces that nobody has corrected yet, use `tracemend tasks`.",
      };
      if (number === 1) throw new InputError(problem);
      readings = [{ kind: "problem", problem }];
    }
    for (const reading of readings) yield reading;
  }
}

/** Whether a file starts with corrections, rather than with traces. It can still be read afterwards. */
export async function holdsCorrections(file: InputFile): Promise<boolean> {
  if (isPotatoConfig(file.name) || (await holdsSaves(file))) return true;
  for await (const { value } of recordsIn(file, "peek")) return readingsIn(value, {}, {}) !== undefined;
  return true;
}

/**
 * Every annotation in the files. Ends with an `InputError` if there is none, or none that could be read,
 * so that the wrong file never replaces a good export with an empty one.
 */
export async function* readCorrections(
  files: readonly InputFile[],
  options: TraceOptions,
): AsyncGenerator<Reading> {
  const strangeControls = new Set<string>();
  let [annotations, matched] = [0, 0];
  for (const file of files) {
    for await (const reading of readingsInFile(file, options)) {
      annotations++;
      if (reading.kind === "problem" && reading.problem.code === NO_CONTROL_MATCHES) {
        for (const name of Object.keys(reading.problem.submitted ?? {})) strangeControls.add(name);
      } else if (reading.kind === "problem" || (reading.kind !== "left_out" && !isEmpty(reading))) matched++;
      yield reading;
    }
  }
  const file = files.length === 1 ? files[0]!.name : undefined;
  if (matched === 0 && strangeControls.size > 0)
    throw new InputError({ file, ...noControlMatches(strangeControls) });
  if (annotations === 0) {
    throw new InputError({
      file,
      cause: "there is no annotation to export.",
      remedy: "Drafts do not count. Submit some tasks, then export the project again.",
    });
  }
}

/** An annotation with no edit may have had no result at all, which says nothing about the controls. */
function isEmpty({ edits }: { edits: readonly unknown[] }): boolean {
  return edits.length === 0;
}
