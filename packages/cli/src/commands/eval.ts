import { type Command, InvalidArgumentError } from "commander";
import { withInputFlags } from "./dataset-flags.js";
import { wholeNumber } from "./flag-values.js";
import { withModelFlags } from "./model-flags.js";
import type { EvalFlags } from "./run-eval.js";

export function evalCommand(program: Command): void {
  const command = program
    .command("eval")
    .description("ask a model at each corrected turn, to see if it still makes the mistake")
    .argument("<input...>", "corrections, or the folder of an export or a replay")
    .option("--env <yaml>", "let the model go on in this environment, and pass by its verdict")
    .option("--split <name>", "take one split of an export, such as test")
    .option("--system <file>", "a system prompt to use in the place of the traces' own")
    .option("--tools <json>", "a file with the tool list, for traces that have none")
    .option("--compare <json>", "an earlier report, as --json printed it");
  withModelFlags(withInputFlags(command), true)
    .option("--concurrency <n>", "how many turns are asked at once (default: 4)", wholeNumber())
    .optionsGroup("In CI:")
    .option("--min-pass <share>", "fail if fewer of the turns pass, as in 0.9 or 90%", share)
    .option("--summary <file>", "add a Markdown summary to this file")
    .addHelpText(
      "after",
      `
Examples:
  tracemend eval project-1.json --model small --base-url http://localhost:8000/v1
  tracemend eval data --split test --env env.yaml --model small --base-url $URL --json > before.json
  tracemend eval data --split test --env env.yaml --model tuned --base-url $URL --compare before.json

Exit codes: 0 done, 1 a problem, a fault of the endpoint or the environment, or --min-pass missed, 2 a wrong input.`,
    )
    .action(async (inputs: string[], flags: EvalFlags) =>
      (await import("./run-eval.js")).runEval(inputs, flags),
    );
}

function share(text: string): number {
  const [, digits, percent] = /^(\d*\.?\d+)(%?)$/.exec(text) ?? [];
  const value = Number(`${digits}${percent ? "e-2" : ""}`);
  if (value <= 1) return value;
  throw new InvalidArgumentError("Give a share from 0 to 1, or from 0% to 100%.");
}
