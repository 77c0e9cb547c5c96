import { checkDataset, checkFolder, problemRecord } from "@tracemend/exporter";
import type { Command } from "commander";
import { EXIT } from "../exit-codes.js";
import { loadConfig } from "../input/config.js";
import { holdsCorrections } from "../input/corrections.js";
import { type InputFile, inputFiles } from "../input/files.js";
import { noTraces, tracesIn } from "../input/traces.js";
import { exportSummary } from "../report/export-summary.js";
import { counted, printResult, problemLines } from "../report/print.js";
import { progressBar } from "../report/progress.js";
import { traceSummary } from "../report/trace-summary.js";
import { type DatasetFlags, traceOptions, withCorrections, withDatasetFlags } from "./dataset-flags.js";

interface Report {
  data: object;
  lines: string[];
  problems: number;
}

export function checkCommand(program: Command): void {
  const command = program
    .command("check")
    .description("validate and summarise; write nothing")
    .argument("<input...>", "corrections, traces, or the folder of an export");
  withDatasetFlags(command)
    .addHelpText(
      "after",
      `
Examples:
  tracemend check project-1.json    what an export would give
  tracemend check traces.jsonl      whether these traces can be read
  tracemend check data              whether this folder holds one whole export`,
    )
    .action(async (inputs: string[], flags: DatasetFlags) => {
      const { data, lines, problems } = (await checkOutput(inputs)) ?? (await checkInput(inputs, flags));
      printResult(flags.json, data, lines);
      process.exitCode = problems > 0 ? EXIT.problems : EXIT.done;
    });
}

async function checkOutput(inputs: readonly string[]): Promise<Report | undefined> {
  const checked = inputs.length === 1 ? await checkFolder(inputs[0]!) : undefined;
  if (!checked) return undefined;
  const { manifest, problems } = checked;
  const lines =
    problems.length > 0
      ? [`${inputs[0]} does not hold one whole export:`, ...problemLines(problems, problems.length)]
      : [`${inputs[0]} holds one whole export of ${counted(manifest.counts.annotations, "annotation")}.`];
  return { data: { ...manifest, problems: problems.map(problemRecord) }, lines, problems: problems.length };
}

async function checkInput(inputs: readonly string[], flags: DatasetFlags): Promise<Report> {
  const files = await inputFiles(inputs);
  if (!(await holdsCorrections(files[0]!))) return checkTraces(files, flags);
  const { result, problems } = await withCorrections(files, flags, checkDataset);
  const data = { ...result, problems: problems.map(problemRecord) };
  return { data, lines: exportSummary(result, problems), problems: result.counts.problems };
}

async function checkTraces(files: readonly InputFile[], flags: DatasetFlags): Promise<Report> {
  const options = traceOptions(await loadConfig(flags.config), flags);
  const totals = noTraces();
  const progress = progressBar(files, "trace");
  const traces = tracesIn(files, options, totals);
  try {
    for (let count = 1; !(await traces.next()).done; count++) progress.update(count);
  } finally {
    progress.clear();
  }
  return { ...traceSummary(totals), problems: totals.problems.length };
}
