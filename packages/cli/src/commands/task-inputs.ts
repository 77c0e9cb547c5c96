import { InputError, type Reading, type Trace } from "@tracemend/core";
import { currentReadings } from "@tracemend/exporter";
import {
  type Config,
  type InputFile,
  inputFiles,
  type InputFiles,
  isShard,
  noTraces,
  readCorrections,
  readOptions,
  shardContents,
  traceOptions,
  tracesIn,
  type TraceSharing,
  type TraceTotals,
} from "@tracemend/files";
import type { Command } from "commander";
import { warnPassedOver } from "../report/passed-over-summary.js";
import type { InputFlags } from "./dataset-flags.js";
import { repeatable } from "./flag-values.js";

export interface WorkFlags extends InputFlags {
  corrections?: string[];
  predictions?: string[];
}

export function withWorkFlags(command: Command): Command {
  return command
    .argument("[traces...]", "files, folders, .gz, - for stdin, or what suggest or replay wrote")
    .option("--corrections <input>", "people's corrections, to store as annotations (repeatable)", repeatable)
    .option(
      "--predictions <input>",
      "proposals or a model's corrections, to offer as a start (repeatable)",
      repeatable,
    );
}

/** All that `tasks` and `push` make tasks of. */
export interface TaskInputs {
  files: InputFiles;
  totals: TraceTotals;
  traces(sharing?: TraceSharing): AsyncIterable<Trace> | Iterable<Trace>;
  corrections: AsyncIterable<Reading>;
  predictions: AsyncIterable<Reading>;
}

export async function taskInputs(paths: string[], config: Config, flags: WorkFlags): Promise<TaskInputs> {
  if (paths.length === 0 && !flags.corrections && !flags.predictions)
    throw new InputError({ cause: "there is nothing to make tasks of.", remedy: "Name a file of traces." });
  const [files, totals, options] = [await inputFiles(paths), noTraces(), traceOptions(config, flags)];
  const shards = new Set<InputFile>();
  // A shard is JSON Lines. To look into any other file could mean to parse it twice.
  for (const file of files)
    if ((file === files[0] || /\.jsonl(\.gz)?$/.test(file.name)) && (await isShard(file))) shards.add(file);
  const others = Object.assign(
    files.filter((file) => !shards.has(file)),
    { passedOver: files.passedOver ?? [] },
  );
  // Beside files of traces, shards count as `--corrections` and `--predictions` do.
  const shardTotals = others.length > 0 ? noTraces() : totals;
  const shard =
    shards.size > 0
      ? await shardContents([...shards], { ...options, isOptional: others.length > 0 }, shardTotals)
      : undefined;
  if (shardTotals !== totals) totals.problems.push(...shardTotals.problems);
  totals.passedOver = others.passedOver;

  async function* readings(inShard: Reading[] = [], named: string[] | undefined): AsyncGenerator<Reading> {
    yield* inShard;
    if (!named) return;
    const found = await inputFiles(named);
    warnPassedOver(found.passedOver);
    // A storage folder or a webhook log holds earlier versions too, and each would pass for the newest.
    yield* currentReadings(
      readCorrections(found, { ...readOptions(config, flags), isOptional: paths.length > 0 }),
      config.privacy.delete,
      flags.where,
    );
  }
  return {
    files,
    totals,
    traces: (sharing) =>
      others.length > 0 ? tracesIn(others, options, totals, sharing) : (shard?.traces ?? []),
    corrections: readings(shard?.corrections, flags.corrections),
    predictions: readings(shard?.proposals, flags.predictions),
  };
}
