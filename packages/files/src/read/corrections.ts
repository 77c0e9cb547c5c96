import {
  FILE_PASSED_OVER,
  InputError,
  type JsonRecord,
  NOBODY,
  type Problem,
  type Reading,
  TraceReader,
} from "@tracemend/core";
import {
  readProblemRecord,
  rowsKey,
  type ShardEnd,
  SliceableReadings,
  type SliceMerger,
  Spool,
} from "@tracemend/exporter";
import type { ReaderOptions, ReadOptions } from "@tracemend/label-studio-plugin";
import type { InputFiles } from "../folders/files.js";
import { type InputFile, recordsIn, separatorOf, unmergedRecords } from "../input/input-file.js";
import { inFile } from "../read-fault.js";
import { holdsCorrections } from "../readers/file-content.js";
import { isPotatoConfig } from "../readers/potato-project.js";
import { RecordReader } from "../readers/record-reader.js";
import { holdsSaves, readSaves } from "../readers/saves.js";
import { unmergedLines } from "../shards/merge-shard.js";
import { SHARD_FILE, storedBlocks } from "../shards/stored-rows.js";
import type { SharedWork } from "../threads/sliced-records.js";
import { type CorrectionsJob, type CorrectionsSlice, prepareCorrections } from "./correction-slices.js";
import { readPotatoProject } from "./potato.js";

/** Reads files of every kind that holds annotations, and keeps what the checks at the end need. */
class Inputs {
  readonly records: RecordReader;
  /** Whether every file so far was of JSON records, and had none. */
  isEmpty = true;
  /** Whether there was a correction or a comparison. */
  hasUsable = false;
  /** The first file of JSON records that had none. */
  firstEmpty: string | undefined;
  private rowsKey: string | undefined;

  constructor(
    private readonly files: InputFiles,
    private readonly options: ReaderOptions,
    shard: ShardEnd | undefined,
    private readonly merger: SliceMerger | undefined,
  ) {
    this.records = new RecordReader(options, shard);
  }

  /** Traces that nobody annotated. */
  async *fromTraces(file: InputFile): AsyncGenerator<Reading> {
    let [traces, first]: [number, Problem?] = [0];
    for await (const reading of new TraceReader(this.options, new Spool()).readAll(recordsIn(file))) {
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
    this.records.hasOthers = true;
  }

  async fromFile(file: InputFile): Promise<AsyncIterable<Reading>> {
    if (file.holdsProblems) return this.fromProblems(file);
    const isPotato = isPotatoConfig(file.name);
    if (isPotato || (await holdsSaves(file))) {
      [this.records.hasOthers, this.isEmpty] = [true, false];
      return isPotato ? readPotatoProject(file.name, this.options) : readSaves(file);
    }
    const separator = await separatorOf(file);
    return separator === undefined ? this.fromRecords(file) : this.fromTable(file, separator);
  }

  private async *fromProblems(file: InputFile): AsyncGenerator<Reading> {
    for await (const { value, number } of recordsIn(file))
      yield readProblemRecord(value, { file: file.name, record: number });
  }

  private async *fromTable(file: InputFile, separator: string): AsyncGenerator<Reading> {
    this.isEmpty = false;
    try {
      yield* this.records.labelStudio.readTable(file.chunks(), separator, { file: file.name });
    } catch (error) {
      throw inFile(file.name, error);
    }
  }

  private async *fromRecords(file: InputFile): AsyncGenerator<Reading> {
    const { merger, records } = this;
    const unmerged = merger
      ? ((await this.linesWithoutRows(file, merger)) ??
        (await unmergedRecords(file, this.slicedWork(file, merger), this.files)))
      : recordsIn(file);
    let hasRecords = false;
    for await (const { value, number } of unmerged) {
      hasRecords = true;
      for (const reading of records.read(value, { file: file.name, record: number })) yield reading;
    }
    if (hasRecords) this.isEmpty = false;
    else this.firstEmpty ??= file.name;
    records.shards.requireEnd(file.name);
  }

  /** For a shard whose worker stored rows that this export can use: the lines that they do not stand for. */
  private async linesWithoutRows(
    file: InputFile,
    merger: SliceMerger,
  ): Promise<AsyncIterable<JsonRecord> | undefined> {
    if (!SHARD_FILE.test(file.name)) return undefined;
    const blocks = await storedBlocks(file.name, (this.rowsKey ??= rowsKey(merger.options)));
    if (blocks === "unfit") file.hasUnfitRows = true;
    if (typeof blocks === "string") return undefined;
    file.rewind?.();
    const { shards } = this.records;
    return unmergedLines(file.name, blocks, async ({ slice, lines }, stored) => {
      for (const problem of slice.problems) shards.moved(problem);
      const placements = this.hasUsable ? await merger.merge(slice, stored) : undefined;
      if (placements) shards.passOver(lines);
      return placements;
    });
  }

  private slicedWork({ name }: InputFile, merger: SliceMerger): SharedWork<CorrectionsSlice> {
    const { records } = this;
    const job: CorrectionsJob = {
      kind: "corrections",
      file: name,
      read: this.options,
      options: merger.options,
    };
    return {
      job,
      prepare: () => prepareCorrections(job),
      merge: async ({ slice, hasReadings, tasks }) => {
        // Until one reading is usable, the main thread reads all itself, so that it can say why none is.
        const isOpen = (this.hasUsable || !hasReadings) && !records.isInOrder;
        return isOpen && records.labelStudio.agreesWith(tasks) ? merger.merge(slice) : undefined;
      },
    };
  }
}

export interface EmptyShardOption {
  /** The command has other input, so shards that hold nothing, as when `suggest` found nothing, are no error. */
  isOptional?: boolean;
}

/**
 * Every annotation in the files. Ends with an `InputError` if there is none, or none that could be read,
 * so that the wrong file never replaces a good export with an empty one. If the files are only one shard's
 * input, that is for the merge to judge, and `shard` is filled in for it.
 */
export function readCorrections(
  files: InputFiles,
  { isOptional = false, ...options }: ReadOptions & EmptyShardOption,
  acceptsTraces = false,
  shard?: ShardEnd,
): SliceableReadings {
  // The annotations in a shard have versions, even if it is the only file.
  const overlapping =
    files.length > 1 || shard !== undefined || files.some(({ name }) => SHARD_FILE.test(name));
  let wasRead = false;
  const read = (merger?: SliceMerger): AsyncGenerator<Reading> => {
    if (wasRead) for (const file of files) file.rewind?.();
    wasRead = true;
    // Versions of an annotation then wait for the end of the input, so no slice could be merged.
    if (overlapping && !merger?.options.taskByTask) merger = undefined;
    return readingsIn(
      files,
      new Inputs(files, { ...options, overlapping }, shard, merger),
      { acceptsTraces, isOptional },
      shard,
    );
  };
  const canReadAgain = files.every(({ rewind }) => rewind);
  return new SliceableReadings(read, { canReadAgain, mayOverlap: overlapping });
}

async function* readingsIn(
  files: InputFiles,
  inputs: Inputs,
  { acceptsTraces, isOptional }: { acceptsTraces: boolean } & EmptyShardOption,
  shard: ShardEnd | undefined,
): AsyncGenerator<Reading> {
  let annotations = 0;
  for (const file of files) {
    const holdsTraces = acceptsTraces && !(await holdsCorrections(file));
    for await (const reading of holdsTraces ? inputs.fromTraces(file) : await inputs.fromFile(file)) {
      if (!reading.version?.vacant) annotations++;
      inputs.hasUsable ||= reading.kind !== "left_out" && reading.kind !== "problem";
      yield reading;
    }
  }
  const file = files.length === 1 ? files[0]!.name : undefined;
  const { hasOthers, labelStudio, shards } = inputs.records;
  const empty =
    inputs.firstEmpty ?? files.passedOver?.find(({ reason }) => reason === FILE_PASSED_OVER.empty)?.path;
  if (shards.count > 0 && empty !== undefined) {
    throw new InputError({
      file: empty,
      cause:
        "this file among the shards is empty, as when its filter failed. Even the shard of an empty part has a line.",
      remedy: "Run the filter on its part again. If it is no shard, move it away.",
    });
  }
  shards.requireAll();
  const refusal =
    hasOthers || inputs.hasUsable
      ? undefined
      : (labelStudio.unmapped({ file }) ?? (shards.refusal && new InputError(shards.refusal)));
  if (shard) {
    shard.records += shards.records;
    shard.refusal ??= refusal?.problem;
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
  if (annotations === 0 && shards.count > 0) {
    if (isOptional) return;
    throw new InputError({
      file,
      cause: "there is no annotation and no proposal in it.",
      remedy: "The command that wrote it found none. Its summary says why.",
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
