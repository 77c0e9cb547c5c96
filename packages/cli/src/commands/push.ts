import { InputError, type Trace } from "@tracemend/core";
import { problemRecord } from "@tracemend/exporter";
import { loadConfigs, Neighbours } from "@tracemend/files";
import { Coverage, pushComparisons, pushTraces } from "@tracemend/label-studio-plugin";
import { type Command, Option } from "commander";
import { EXIT } from "../exit-codes.js";
import { interruptibly } from "../interrupt.js";
import { printResult } from "../report/print.js";
import { progressBar } from "../report/progress.js";
import { pushSummary } from "../report/push-summary.js";
import { traceSummary } from "../report/trace-summary.js";
import { wholeNumber } from "./flag-values.js";
import { connectToServer, type ServerFlags, withServerFlags } from "./server-flags.js";
import { taskInputs, withWorkFlags, type WorkFlags } from "./task-inputs.js";
import { compareOption, type PageFlags, pageOptions, withPageFlags } from "./tasks.js";

interface PushFlags extends PageFlags, ServerFlags, WorkFlags {
  project?: number;
  title?: string;
  modelVersion?: string;
  batchSize?: number;
  annotatorsPerTask?: number;
  compare?: string;
}

export function pushCommand(group: Command): void {
  const command = group
    .command("push")
    .description("add traces to a project; what it already has is not sent again")
    .option("--title <title>", "the project's title; the project is made if there is none")
    .addOption(
      new Option("--project <number>", "an existing project").argParser(wholeNumber()).conflicts("title"),
    )
    .option(
      "--annotators-per-task <number>",
      "how many people get each task (a new project: 1)",
      wholeNumber(10_000),
    )
    .option("--model-version <name>", "of the predictions (default: each one's annotator)")
    .option("--batch-size <number>", "the most tasks in one request (default: 500)", wholeNumber(250_000));
  withServerFlags(withPageFlags(withWorkFlags(command)))
    .addOption(compareOption())
    .addHelpText(
      "after",
      `
Examples:
  tracemend label-studio push traces.jsonl --title "Agent traces" --edit thought,action
  tracemend label-studio push suggested --project 7
  tracemend label-studio push --project 7 --predictions suggested.json --model-version critic-2
  tracemend label-studio push runs.jsonl --title Choices --compare helpfulness --annotators-per-task 3

Exit codes: 0 done, 1 done with problems, 2 stopped (run it again to go on).`,
    )
    .action(runPush);
}

async function runPush(inputs: string[], flags: PushFlags): Promise<void> {
  const project = flags.project ?? flags.title;
  if (project === undefined)
    throw new InputError({ cause: "no project is named.", remedy: "Pass --title or --project." });
  if (flags.modelVersion !== undefined && !flags.predictions)
    throw new InputError({
      cause: "--model-version has no predictions to name.",
      remedy: "Pass --predictions.",
    });

  const config = await loadConfigs(flags.config, flags.corrections ?? []);
  const page = pageOptions(config, flags);
  const input = await taskInputs(inputs, config, flags);
  const { files, totals, corrections, predictions } = input;
  const [coverage, progress] = [new Coverage(page), progressBar(files, "trace")];
  async function* traces(): AsyncGenerator<Trace> {
    for await (const trace of input.traces()) {
      coverage.add(trace);
      yield trace;
    }
  }
  const { compare: criterion, batchSize, annotatorsPerTask } = flags;
  const shared = {
    project,
    annotatorsPerTask,
    batchSize,
    onProgress: (count: number) => progress.update(count),
  };
  const neighbours = new Neighbours();
  const result = await interruptibly((signal) => {
    const server = connectToServer(flags, signal);
    if (criterion !== undefined)
      return pushComparisons(server, neighbours.pairs(traces()), {
        ...shared,
        criterion,
        page: config.options,
      });
    return pushTraces(server, traces(), {
      ...shared,
      page,
      corrections,
      predictions,
      modelVersion: flags.modelVersion,
    });
  }).finally(() => progress.clear());

  const read = traceSummary(totals);
  const { added, present, otherBoxes, renamed, removed, leftOut, problems } = result;
  printResult(
    flags.json,
    {
      project: result.project && {
        id: result.project.id,
        url: result.project.url,
        created: result.project.created,
        annotators_per_task: result.project.annotatorsPerTask,
      },
      read: read.data,
      added,
      present,
      other_boxes: otherBoxes,
      renamed,
      removed,
      left_out: leftOut,
      passed_over: criterion === undefined ? undefined : neighbours.leftOut(),
      no_trainer_row: criterion === undefined ? undefined : neighbours.untrainable,
      problems: problems.map(problemRecord),
    },
    [
      ...(files.length > 0
        ? [...read.lines, ...(criterion === undefined ? coverage : neighbours).lines()]
        : []),
      ...pushSummary(result, flags),
    ],
  );
  process.exitCode = totals.problems.length + problems.length > 0 ? EXIT.problems : EXIT.done;
}
