import type { Command } from "commander";
import { withInputFlags } from "./dataset-flags.js";
import { shardPosition } from "./export-filter.js";
import { wholeNumber } from "./flag-values.js";
import { withModelFlags } from "./model-flags.js";
import { withPrivacyFlags } from "./privacy-flags.js";
import type { ReplayFlags } from "./run-replay.js";

export function replayCommand(program: Command): void {
  const command = program
    .command("replay")
    .description("run the calls of traces and corrections, for real results and a verdict")
    .argument("<input...>", "traces or corrections: files, folders, .gz, or - for stdin")
    .requiredOption("--env <yaml>", "the file that describes the environment")
    .requiredOption("-o, --out <dir>", "the folder for the result, or - for a shard on stdout")
    .option("--shard <n/of>", "with --out -, which of how many shards this is, as in 3/8", shardPosition)
    .option(
      "--concurrency <n>",
      "how many episodes run at once (default: one for each core, up to 8; 8 with a model)",
      wholeNumber(),
    )
    .option("--replace-typed", "put real results in the place of those that a person typed");
  withModelFlags(withPrivacyFlags(withInputFlags(command)))
    .option(
      "--samples <n>",
      "go on n times with and without each fix, and search failed runs for the step that lost them",
      wholeNumber(),
    )
    .addHelpText(
      "after",
      `
Examples:
  tracemend replay runs.jsonl --env env.yaml --out checked         can these traces be replayed?
  tracemend replay project-1.json --env env.yaml --out replayed    real results and verdicts for corrections
  tracemend replay project-1.json --env env.yaml --out replayed --model small --base-url http://localhost:8000/v1
  tracemend export replayed --out data --format trl --verified     rows of the repairs that passed

Exit codes: 0 done, 1 drift, a problem or an infrastructure error, 2 a wrong input.`,
    )
    .action(async (inputs: string[], flags: ReplayFlags) =>
      (await import("./run-replay.js")).runReplay(inputs, flags),
    );
}
