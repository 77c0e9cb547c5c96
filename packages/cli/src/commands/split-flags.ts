import type { SplitOptions } from "@tracemend/exporter";
import type { Command } from "commander";
import { repeatable } from "./flag-values.js";

export interface SplitFlags extends Omit<SplitOptions, "split"> {
  /** False for `--no-split`. */
  split?: string | false;
}

export function withSplitFlags(command: Command): Command {
  return command
    .optionsGroup("Splits:")
    .option(
      "--split <shares>",
      "split into train/dev/test (80/10/10) or train/test (90/10), keeping related traces together",
    )
    .option("--no-split", "merge the splits of an input that has them")
    .option(
      "--group-by <key>",
      "also keep together traces with the same value at this path of their record, such as metadata.family; repeatable",
      repeatable,
    )
    .option(
      "--test-after <time>",
      "make test of the groups that have a trace after this time (ISO 8601, in UTC unless it names a zone)",
    )
    .option(
      "--time-key <key>",
      "the path of a trace's time (default: timestamp, created_at or the like, at the top of the record or in metadata)",
    )
    .option("--seed <number>", "the seed for assigning groups to splits (default: 0)", Number)
    .option("--splits-from <dir>", "put traces in the splits that they have in this earlier export");
}
