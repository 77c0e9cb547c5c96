import type { Command } from "commander";
import { withInputFlags } from "./dataset-flags.js";
import { repeatable, wholeNumber } from "./flag-values.js";
import { withEndpointFlags } from "./model-flags.js";
import { withPrivacyFlags } from "./privacy-flags.js";
import type { SuggestFlags } from "./run-suggest.js";

export function suggestCommand(program: Command): void {
  const command = program
    .command("suggest")
    .description("propose corrections: from the logs, from your own fixes, and from a model")
    .argument("<traces...>", "files, folders, .gz, or - for stdin")
    .requiredOption("-o, --out <dir>", "the folder for the proposals")
    .option(
      "--like <corrections>",
      "propose these corrections' fixes wherever a trace has the same fault (repeatable)",
      repeatable,
    )
    .option("--env <yaml>", "replay each proposal in this environment, for real results and a verdict")
    .option("--tools <json>", "the tool list for traces that have none (default: the environment's)")
    .option("--concurrency <n>", "how many requests, and how many episodes, run at once", wholeNumber());
  withEndpointFlags(withPrivacyFlags(withInputFlags(command)))
    .option("--note <text>", "what is wrong with the traces, in one line; the model writes the fix")
    .addHelpText(
      "after",
      `
Examples:
  tracemend suggest runs.jsonl --out proposals                      corrections that the logs already hold
  tracemend suggest runs.jsonl --out proposals --like data          and your fixes, in the other traces
  tracemend suggest runs.jsonl --out proposals --env env.yaml --model small --base-url http://localhost:8000/v1
  tracemend edit proposals                                          accept, edit or reject each

Exit codes: 0 done, 1 a problem, drift or a failed request, 2 a wrong input.`,
    )
    .action(async (inputs: string[], flags: SuggestFlags) =>
      (await import("./run-suggest.js")).runSuggest(inputs, flags),
    );
}
