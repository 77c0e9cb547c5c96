import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { SAVED_SPLITS, type SplitOptions, SPLITS } from "@tracemend/exporter";
import type { Command } from "commander";
import type { InputFile } from "../input/input-file.js";

export interface SplitFlags extends Omit<SplitOptions, "split"> {
  /** False for `--no-split`. */
  split?: string | false;
}

/** Collects the values of a flag that is given several times. */
export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function withSplitFlags(command: Command): Command {
  return command
    .optionsGroup("Splits:")
    .option("--split <shares>", "put whole groups in train/dev/test, as in 80/10/10")
    .option("--no-split", "merge the splits of an input that has them")
    .option("--group-by <key>", "also keep together traces that agree on this key; repeatable", repeatable)
    .option("--test-after <time>", "put the groups with a later trace in test")
    .option("--time-key <key>", "the key of a trace's time (default: recognised)")
    .option("--seed <number>", "the seed of the assignment (default: 0)", Number)
    .option("--splits-from <dir>", "honour the assignment of another export");
}

export function splitOptions(files: readonly InputFile[], flags: SplitFlags): SplitOptions {
  const { split, groupBy, testAfter, timeKey, seed, splitsFrom } = flags;
  return {
    split: split === false ? undefined : split,
    groupBy: groupBy?.flatMap((keys) => keys.split(",").map((key) => key.trim())),
    testAfter,
    timeKey,
    seed,
    splitsFrom: split === false ? undefined : (splitsFrom ?? splitInput(files)),
  };
}

/** The split export of which the input holds every split. Merging it unasked would train on its test set. */
function splitInput(files: readonly InputFile[]): string | undefined {
  const folders = new Set(files.map(({ name }) => dirname(name)));
  return [...folders]
    .filter((folder) => basename(folder) === SPLITS[0])
    .map((train) => dirname(train))
    .find((parent) => {
      const splits = SPLITS.map((split) => join(parent, split)).filter((folder) => existsSync(folder));
      return existsSync(join(parent, SAVED_SPLITS)) && splits.every((folder) => folders.has(folder));
    });
}
