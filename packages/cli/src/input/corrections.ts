import {
  InputError,
  isContractRow,
  type Json,
  NOBODY,
  type Place,
  type Problem,
  problemOf,
  readContractRow,
  type Reading,
  readTraces,
} from "@tracemend/core";
import {
  isCorrectionRecord,
  readCorrectionRecord,
  type ShardEnd,
  ShardReader,
  STDIN,
} from "@tracemend/exporter";
import { LabelStudioReader, type ReadOptions } from "@tracemend/label-studio-plugin";
import { holdsSaves, readSaves } from "../edit/saves.js";
import { type InputFile, recordsIn, separatorOf } from "./input-file.js";
import { inFile } from "./read-fault.js";
import { readPotatoProject } from "./potato.js";
import { isPotatoConfig } from "./potato-project.js";

/** Reads files of every kind that holds annotations, and keeps what the checks at the end need. */
class Inputs {
  readonly labelStudio: LabelStudioReader;
  /** Whether anything came from elsewhere than Label Studio. */
  hasOthers = false;
  /** Whether every file so far was of JSON records, and had none. */
  isEmpty = true;
  readonly shards = new ShardReader();

  constructor(
    private readonly options: ReadOptions,
    overlapping = false,
    private readonly part?: ShardEnd,
  ) {
    this.labelStudio = new LabelStudioReader({ ...options, overlapping });
  }

  /** The annotations in a record; undefined if it is of no kind that holds any. */
  inRecord(record: Json, place: Place): Reading[] | undefined {
    this.isEmpty = false;
    let readings = this.shards.read(record, place);
    if (readings) return readings;
    if (this.part && place.file === STDIN) this.part.records++;
    try {
      readings = this.labelStudio.read(record, place);
    } catch (error) {
      throw new InputError(problemOf(error, place));
    }
    if (readings || !(isCorrectionRecord(record) || isContractRow(record))) return readings;
    this.hasOthers = true;
    return [(isCorrectionRecord(record) ? readCorrectionRecord : readContractRow)(record, place)];
  }

  /** Traces that nobody annotated. */
  async *inTraces(file: InputFile): AsyncGenerator<Reading> {
    let [traces, first]: [number, Problem?] = [0];
    for await (const reading of readTraces(recordsIn(file), this.options)) {
      if ("problem" in reading) {
        const problem = { file: file.name, ...reading.problem };
        first ??= problem;
        yield { kind: "problem", problem };
      } else {
        traces++;
        yield {
          trace: reading.trace,
          annotator: NOBODY,
          edits: [],
          place: { file: file.name, record: reading.record },
        };
      }
    }
    if (traces === 0 && first) throw new InputError(first);
    this.hasOthers = true;
  }

  async inFile(file: InputFile): Promise<AsyncIterable<Reading>> {
    const isPotato = isPotatoConfig(file.name);
    if (isPotato || (await holdsSaves(file))) {
      [this.hasOthers, this.isEmpty] = [true, false];
      return isPotato ? readPotatoProject(file.name, this.options) : readSaves(file);
    }
    const separator = await separatorOf(file);
    return separator === undefined ? this.inRecords(file) : this.inTable(file, separator);
  }

  private async *inTable(file: InputFile, separator: string): AsyncGenerator<Reading> {
    this.isEmpty = false;
    try {
      yield* this.labelStudio.readTable(file.chunks(), separator, { file: file.name });
    } catch (error) {
      throw inFile(file.name, error);
    }
  }

  private async *inRecords(file: InputFile): AsyncGenerator<Reading> {
    for await (const { value, number } of recordsIn(file)) {
      const place = { file: file.name, record: number };
      let readings = this.inRecord(value, place);
      if (!readings) {
        const problem = {
          ...place,
          cause: `this is neither a Label Studio task with annotations nor a correction. Its keys are: ${value.keys().slice(0, 30).join(", ") || "none"}.`,
          remedy: value.get("data")
            ? "This looks like a task that was never imported. Import it into Label Studio, annotate, and export the project as JSON."
            : "Export the project from Label Studio as JSON. For traces that nobody has corrected yet, use `tracemend tasks` or `tracemend edit`.",
        };
        // The first record of a partition is seldom the first of the input.
        if (number === 1 && this.part && file.name === STDIN) this.part.refusal ??= problem;
        else if (number === 1) throw new InputError(problem);
        readings = [{ kind: "problem", problem }];
      }
      for (const reading of readings) yield reading;
    }
    this.shards.requireEnd(file.name);
  }
}

/** Whether a file starts with corrections, rather than with traces. It can still be read afterwards. */
export async function holdsCorrections(file: InputFile): Promise<boolean> {
  if (isPotatoConfig(file.name) || (await holdsSaves(file)) || (await separatorOf(file))) return true;
  for await (const { value } of recordsIn(file, "peek"))
    return new Inputs({}).inRecord(value, {}) !== undefined;
  return true;
}

/**
 * Every annotation in the files. Ends with an `InputError` if there is none, or none that could be read,
 * so that the wrong file never replaces a good export with an empty one. If the files are only a `part` of
 * the input, that is for the merge to judge, and `part` is filled in for it.
 */
export async function* readCorrections(
  files: readonly InputFile[],
  options: ReadOptions,
  acceptsTraces = false,
  part?: ShardEnd,
): AsyncGenerator<Reading> {
  const inputs = new Inputs(options, files.length > 1 || part !== undefined, part);
  let annotations = 0;
  let hasUsable = false;
  for (const file of files) {
    const holdsTraces = acceptsTraces && !(await holdsCorrections(file));
    for await (const reading of holdsTraces ? inputs.inTraces(file) : await inputs.inFile(file)) {
      if (!reading.version?.vacant) annotations++;
      hasUsable ||= reading.kind !== "left_out" && reading.kind !== "problem";
      yield reading;
    }
  }
  const file = files.length === 1 ? files[0]!.name : undefined;
  const { hasOthers, labelStudio, shards } = inputs;
  const refusal =
    hasOthers || hasUsable
      ? undefined
      : (labelStudio.unmapped({ file }) ?? (shards.refusal && new InputError(shards.refusal)));
  if (part) {
    part.records += shards.records;
    part.refusal ??= refusal?.problem;
    return;
  }
  if (refusal) throw refusal;
  if (annotations === 0 && inputs.isEmpty) {
    throw new InputError({
      file,
      cause: "the input is empty: it holds no trace and no annotation.",
      remedy: "Check the path, and whatever wrote it.",
    });
  }
  if (annotations === 0) {
    throw new InputError({
      file,
      cause: "there is no annotation to export.",
      remedy: "Drafts do not count. Submit some tasks, then export the project again.",
    });
  }
}
