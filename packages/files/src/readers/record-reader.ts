import {
  InputError,
  isContractRow,
  type Json,
  type Place,
  problemOf,
  readContractRow,
  type Reading,
  readPreferenceRow,
} from "@tracemend/core";
import {
  isCorrectionRecord,
  readCorrectionRecord,
  type ShardEnd,
  ShardReader,
  STDIN,
} from "@tracemend/exporter";
import { LabelStudioReader, type ReaderOptions } from "@tracemend/label-studio-plugin";

/** Reads JSON records of every kind that holds annotations. */
export class RecordReader {
  readonly labelStudio: LabelStudioReader;
  readonly shards = new ShardReader();
  /** Whether anything came from elsewhere than Label Studio. */
  hasOthers = false;
  /** Set once it meets a shard's line. One thread must then read all records, to count them. */
  isInOrder = false;

  /** `shard` is filled in for an input that is only one shard's. */
  constructor(
    options: ReaderOptions,
    private readonly shard?: ShardEnd,
  ) {
    this.labelStudio = new LabelStudioReader(options);
  }

  /** The annotations in a record, or the problem that it is of no kind that holds any. */
  read(record: Json, place: Place): Reading[] {
    const readings = this.recognised(record, place);
    if (readings) return readings;
    const problem = {
      ...place,
      cause: `this is neither a Label Studio task with annotations nor a correction. Its keys are: ${record.keys().slice(0, 30).join(", ") || "none"}.`,
      remedy: record.get("data")
        ? "This looks like a task that was never imported. Import it into Label Studio, annotate, and export the project as JSON."
        : "Export the project from Label Studio as JSON. For traces that nobody has corrected yet, use `tracemend tasks` or `tracemend edit`; to learn from those that passed, add --learn-from-runs.",
    };
    // The first record of a partition is seldom the first of the input.
    if (place.record === 1 && this.shard && place.file === STDIN) this.shard.refusal ??= problem;
    else if (place.record === 1) throw new InputError(problem);
    return [{ kind: "problem", problem }];
  }

  /** The annotations in a record; undefined if it is of no kind that holds any. */
  recognised(record: Json, place: Place): Reading[] | undefined {
    let readings = this.shards.read(record, place);
    if (readings) {
      this.isInOrder = true;
      return readings;
    }
    if (this.shard && place.file === STDIN) this.shard.records++;
    try {
      readings = this.labelStudio.read(record, place);
    } catch (error) {
      throw new InputError(problemOf(error, place));
    }
    if (!readings && (isCorrectionRecord(record) || isContractRow(record))) {
      this.hasOthers = true;
      readings = [(isCorrectionRecord(record) ? readCorrectionRecord : readContractRow)(record, place)];
    }
    const pair = readings ? undefined : readPreferenceRow(record, place);
    if (pair) [readings, this.hasOthers] = [[pair], true];
    return readings;
  }
}
