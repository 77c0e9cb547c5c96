import { join } from "node:path";
import { exportDataset } from "@tracemend/exporter";
import { inputFiles, type InputFiles } from "@tracemend/files";
import { rowFormats } from "@tracemend/rows";
import type { Command } from "commander";
import { gated, type GateFlags, withGateFlags } from "../ci/gate.js";
import { EXIT } from "../exit-codes.js";
import { interruptibly } from "../interrupt.js";
import { exportSummary } from "../report/export-summary.js";
import { leftovers } from "../report/leftovers.js";
import { printResult, shellWord } from "../report/print.js";
import { type DatasetFlags, withCorrections, withDatasetFlags } from "./dataset-flags.js";
import { type FilterFlags, runFilter, shardPosition } from "./export-filter.js";

export interface ExportFlags extends DatasetFlags, GateFlags {
  out: string;
}

/** The flags of an export, but for its folder. */
export function withExportFlags(command: Command): Command {
  return withGateFlags(withDatasetFlags(command));
}

export function exportCommand(program: Command): void {
  const command = program
    .command("export")
    .description("turn corrections into training files")
    .argument(
      "<input...>",
      "Label Studio exports, the saves of `edit`, a Potato config.yaml or trajectory_corrections.json: files, folders, .gz, or - for stdin",
    )
    .requiredOption(
      "-o, --out <dir>",
      "the folder for the training files, or - for a shard on stdout, to be merged later",
    )
    .option("--shard <n/of>", "write a shard, and say which of how many it is, as in 3/8", shardPosition);
  withExportFlags(command)
    .addHelpText(
      "after",
      `
Examples:
  tracemend export project-1.json --out data
  tracemend export project-1.json --out data --format trl --tools tools.json --model Qwen/Qwen3-8B
  tracemend export part-1 --out shards --shard 1/8 --format trl    one part of a large input
  tracemend export shards --out data --format trl                  the parts as one dataset

Exit codes: 0 done, 1 done with problems (see problems.jsonl) or a threshold missed, 2 nothing written.`,
    )
    .action(async (inputs: string[], flags: ExportFlags & FilterFlags) => {
      if (flags.out === "-" || flags.shard) return runFilter(await inputFiles(inputs), flags, command);
      return runExportCommand(await inputFiles(inputs, flags.out), flags);
    });
}

export async function runExportCommand(files: InputFiles, flags: ExportFlags): Promise<void> {
  const {
    result: manifest,
    problems,
    passed,
    config,
  } = await gated(flags, async () =>
    withCorrections(files, flags, (corrections, options) =>
      interruptibly((signal) => exportDataset(corrections, { ...options, outDir: flags.out, signal })),
    ),
  );
  const lines = exportSummary(manifest, problems, flags.out);
  if (manifest.options.format === "trajectory" && manifest.counts.exported > 0) {
    const records = manifest.splits ? flags.out : join(flags.out, "trajectory_corrections.json");
    const [input, out] = [records, join(flags.out, "trl")].map(shellWord);
    lines.push("", "These rows hold whole traces, which trainers do not load. For rows that TRL trains on:");
    lines.push(`  tracemend export ${input} --format trl --out ${out}`);
  }
  const format = rowFormats.find(({ name }) => name === manifest.options.format);
  const hasRows = Object.entries(manifest.files).some(
    ([name, { rows }]) => /trajectory_\w+\.jsonl$/.test(name) && rows > 0,
  );
  if (format?.nextSteps && hasRows) lines.push("", ...format.nextSteps(manifest, flags.out));
  printResult(flags.json, manifest, lines, await leftovers(files, flags.out, config.privacy.delete));
  process.exitCode = passed ? EXIT.done : EXIT.problems;
}
