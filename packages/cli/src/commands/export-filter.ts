import { pipeline } from "node:stream/promises";
import { InputError } from "@tracemend/core";
import { problemRecord, type ShardEnd, type ShardPosition, ShardWriter } from "@tracemend/exporter";
import { type InputFiles, writeShardFiles } from "@tracemend/files";
import { type Command, InvalidArgumentError } from "commander";
import { type ThresholdFlags, checkThresholds } from "../ci/thresholds.js";
import { EXIT } from "../exit-codes.js";
import { interruptibly } from "../interrupt.js";
import { outcomeLine } from "../report/export-summary.js";
import { passedOverSummary } from "../report/passed-over-summary.js";
import { printResultToStderr, problemLines } from "../report/print.js";
import { type DatasetFlags, withCorrections } from "./dataset-flags.js";

/** The flags that bear on one annotation alone. All others shape the dataset, which only the merge writes. */
const OWN_FLAGS = "out shard config from json tools annotatorEmails redact keepCredentials maxProblems".split(
  " ",
);

export interface FilterFlags extends DatasetFlags, ThresholdFlags {
  out: string;
  shard?: ShardPosition;
}

export function shardPosition(text: string): ShardPosition {
  // Some versions of `wc` put spaces before a count.
  const [, number = 0, of = 0] = /^\s*(\d{1,9})\s*\/\s*(\d{1,9})\s*$/.exec(text)?.map(Number) ?? [];
  if (number >= 1 && number <= of) return { number, of };
  throw new InvalidArgumentError("Give the shard's number, from 1, and how many there are, as in 3/8.");
}

/** Writes the shard of one part of an input: into a folder, with its rows, or to stdout. All else goes to stderr. */
export async function runFilter(files: InputFiles, flags: FilterFlags, command: Command): Promise<void> {
  if (flags.out === "-") refuseMergeFlags(command);
  const end: ShardEnd = { records: 0, position: flags.shard };
  const { result: counts, problems } = await withCorrections(
    files,
    flags,
    async (readings, options) => {
      const shard = new ShardWriter(options);
      if (flags.out !== "-") {
        await interruptibly((signal) =>
          writeShardFiles(readings, shard, end, { ...options, outDir: flags.out, signal }),
        );
        return shard.counts;
      }
      async function* lines(): AsyncGenerator<Uint8Array> {
        yield* shard.lines(readings);
        yield await shard.end(end);
      }
      await pipeline(lines, process.stdout, { end: false }).catch((error: NodeJS.ErrnoException) => {
        // The reader has seen enough. To return would be to wait for a writer that may never end.
        if (error.code === "EPIPE") process.exit(EXIT.done);
        throw error;
      });
      return shard.counts;
    },
    end,
  );
  printResultToStderr(
    flags.json,
    { counts, problems: problems.map(problemRecord) },
    [outcomeLine(counts), ...problemLines(problems, counts.problems)],
    passedOverSummary(files.passedOver),
  );
  // The other thresholds are about the dataset, so the merge checks them.
  const verdicts = checkThresholds(
    { counts, files: {}, unused_edits: 0 },
    { maxProblems: flags.maxProblems },
  );
  process.exitCode = verdicts.every(({ passed }) => passed) ? EXIT.done : EXIT.problems;
}

function refuseMergeFlags(command: Command): void {
  const given = command.options.find((option) => {
    const name = option.attributeName();
    return !OWN_FLAGS.includes(name) && command.getOptionValueSource(name) === "cli";
  });
  if (!given) return;
  throw new InputError({
    cause: `--out - writes a shard, which holds annotations and no rows, so ${given.long} has no effect on it.`,
    remedy: `Give ${given.long} to the merge: tracemend export <shards> --out <dir>.`,
  });
}
