import { NEGATIVE_SOURCES } from "@tracemend/core";
import { exportPairs, type PairOptions, PERTURBATIONS } from "@tracemend/exporter";
import { inputFiles } from "@tracemend/files";
import { rowFormats } from "@tracemend/rows";
import type { Command } from "commander";
import { gated, type GateFlags, withGateFlags } from "../ci/gate.js";
import { EXIT } from "../exit-codes.js";
import { interruptibly } from "../interrupt.js";
import { exportSummary } from "../report/export-summary.js";
import { leftovers } from "../report/leftovers.js";
import { pairsHeadline } from "../report/pairs-summary.js";
import { printResult } from "../report/print.js";
import { type DatasetFlags, withCorrections, withRowFlags } from "./dataset-flags.js";
import { namesIn, repeatable } from "./flag-values.js";

interface PairsFlags extends DatasetFlags, GateFlags, PairOptions {
  out: string;
}

export function pairsCommand(program: Command): void {
  const command = program
    .command("pairs")
    .description("build preference pairs from scored runs, planted errors and votes")
    .argument("<input...>", "traces, or anything that `export` reads")
    .requiredOption("-o, --out <dir>", "the folder for the training files")
    .option(
      "--negatives <sources>",
      `where the rejected runs may come from: any of ${NEGATIVE_SOURCES.join(",")} (default: all but the last)`,
      namesIn,
    )
    .option("--weaker <policy>", "a model that is older or weaker than the others; repeatable", repeatable)
    .option(
      "--perturb <kinds>",
      `also pair each good run with a copy that has an error put in, of the kinds ${PERTURBATIONS.join(",")}`,
      namesIn,
    )
    .option(
      "--assume-good",
      "also perturb unjudged runs, unless they were truncated, scored 0 or less, or scored below another run of their task",
    )
    .option("--max-per-task <number>", "the most pairs of recorded runs from one task (default: 20)", Number);
  withGateFlags(withRowFlags(command, "contracts"))
    .addHelpText(
      "after",
      `
--seed also draws the pairs and the perturbations.

Examples:
  tracemend pairs runs.jsonl --out pairs
  tracemend pairs runs.jsonl --out pairs --format trl --perturb fact,safety`,
    )
    .action(runPairs);
}

async function runPairs(inputs: string[], flags: PairsFlags): Promise<void> {
  const files = await inputFiles(inputs, flags.out);
  const { negatives, weaker, perturb, assumeGood, maxPerTask, out } = flags;
  const own = { negatives, weaker, perturb, assumeGood, maxPerTask, outDir: out };
  let headline: string[] = [];
  const { result, problems, passed, config } = await gated(flags, () =>
    withCorrections(files, { ...flags, acceptsTraces: true }, async (readings, options) => {
      const built = await interruptibly((signal) => exportPairs(readings, { ...options, ...own, signal }));
      headline = pairsHeadline(built);
      return built;
    }),
  );
  const lines = [...headline, ...exportSummary(result, problems, out).slice(1)];
  const format = rowFormats.find(({ name }) => name === result.options.format);
  if (format?.nextSteps && result.counts.exported > 0) lines.push("", ...format.nextSteps(result, out));
  printResult(flags.json, result, lines, await leftovers(files, out, config.privacy.delete));
  process.exitCode = passed ? EXIT.done : EXIT.problems;
}
