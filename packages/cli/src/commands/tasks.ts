import { join } from "node:path";
import { counted, type EditOptions, InputError, type Trace } from "@tracemend/core";
import type { Placements } from "@tracemend/exporter";
import {
  type Config,
  CONFIG_FILE,
  loadConfigs,
  type Reserve,
  TASKS_FILE,
  traceCount,
  type TracesSlice,
  writeTasks,
} from "@tracemend/files";
import {
  Coverage,
  groupCorrections,
  labelingConfig,
  type PageOptions,
  tasksWithWork,
} from "@tracemend/label-studio-plugin";
import { type Command, Option } from "commander";
import { EXIT } from "../exit-codes.js";
import { interruptibly } from "../interrupt.js";
import { printResult } from "../report/print.js";
import { progressBar } from "../report/progress.js";
import { traceSummary } from "../report/trace-summary.js";
import { writeComparisons } from "./compare-tasks.js";
import { type InputFlags, withInputFlags } from "./dataset-flags.js";
import { taskInputs, withWorkFlags, type WorkFlags } from "./task-inputs.js";

/** The most that Label Studio imports at once. */
const IMPORT_LIMIT = { tasks: 250_000, bytes: 200_000_000 };

const NOTHING_TO_WRITE = { cause: "the input holds no trace.", remedy: "Check the path." };

export interface PageFlags extends InputFlags {
  edit?: string;
  light?: boolean;
}

/** The flags of every command that makes Label Studio tasks. */
export function withPageFlags(command: Command): Command {
  return withInputFlags(command)
    .option("--edit <fields>", "the fields that get a box, such as thought,action,final_answer")
    .option("--light", "leave the boxes to the page script, which is quicker on long traces");
}

export function compareOption(): Option {
  const about = "ask which of two runs of one task is better by this criterion";
  return new Option("--compare <criterion>", about).conflicts([
    "edit",
    "light",
    "corrections",
    "predictions",
  ]);
}

/** `--edit` takes the place of `editable_fields` and `edit_final_answer`. */
export function pageOptions({ options }: Config, { edit, light }: PageFlags): EditOptions & PageOptions {
  if (edit === undefined) return { ...options, light };
  const names = edit.split(",").flatMap((name) => name.trim() || []);
  const editableFields = names.filter((name) => name !== "final_answer" && name !== options.finalAnswerKey);
  const editFinalAnswer = editableFields.length < names.length;
  return { ...options, editAll: undefined, editableFields, editFinalAnswer, light };
}

export function tasksCommand(program: Command): void {
  const command = program
    .command("tasks")
    .description("turn traces into tasks and a labeling config for Label Studio")
    .requiredOption("-o, --out <dir>", `the folder for ${TASKS_FILE} and ${CONFIG_FILE}`);
  withPageFlags(withWorkFlags(command))
    .addOption(compareOption())
    .addHelpText(
      "after",
      `
Examples:
  tracemend tasks traces.jsonl --out project --edit thought,action,final_answer
  tracemend tasks traces.jsonl --out project --config config.yaml
  tracemend tasks runs.jsonl --out project --where outcome=failure --predictions suggested
  tracemend tasks runs.jsonl --out choices --compare helpfulness

Exit codes: 0 done, 1 done but some records are not traces, 2 nothing written.`,
    )
    .action(runTasks);
}

async function runTasks(
  inputs: string[],
  flags: PageFlags & WorkFlags & { out: string; compare?: string },
): Promise<void> {
  if (flags.compare !== undefined) return writeComparisons(inputs, flags.compare, flags);
  const config = await loadConfigs(flags.config, flags.corrections ?? []);
  const options = pageOptions(config, flags);
  const input = await taskInputs(inputs, config, flags);
  const { files, totals } = input;
  const work = await groupCorrections(input);
  totals.problems.push(...work.problems);
  const [coverage, progress] = [new Coverage(options), progressBar(files, "trace")];
  let count = 0;
  async function* traces(reserve: Reserve): AsyncGenerator<Trace> {
    const onSlice = ({ tasks: made, totals: ofSlice }: TracesSlice): Placements => {
      progress.update(traceCount(totals));
      if (!made) return {};
      count += traceCount(ofSlice);
      coverage.absorb(made.coverage);
      return { [TASKS_FILE]: reserve(made.extent) };
    };
    // Other threads do not have the corrections and predictions.
    for await (const trace of input.traces(work.groups.size > 0 ? undefined : { page: options, onSlice })) {
      progress.update(traceCount(totals));
      coverage.add(trace);
      yield trace;
    }
  }
  async function* tasks(reserve: Reserve): AsyncGenerator<object> {
    for await (const task of tasksWithWork(traces(reserve), work, options)) {
      count++;
      yield task;
    }
    if (count === 0) throw new InputError(totals.problems[0] ?? NOTHING_TO_WRITE);
  }
  const bytes = await interruptibly((signal) =>
    writeTasks(flags.out, labelingConfig(options), tasks, signal),
  ).finally(() => progress.clear());

  const [tasksFile, configFile] = [join(flags.out, TASKS_FILE), join(flags.out, CONFIG_FILE)];
  const { data, lines } = traceSummary(totals);
  const predictions = [...work.groups.values()].reduce((sum, group) => sum + group.predictions.length, 0);
  if (files.length === 0) lines.shift();
  else lines.push(...coverage.lines());
  lines.push(
    `Wrote ${counted(count, "task")}${predictions > 0 ? `, with ${counted(predictions, "prediction")}` : ""}. Next, in Label Studio:`,
    `  1. Create a project, and paste ${configFile} under Labeling Setup > Custom template > Code.`,
    count > IMPORT_LIMIT.tasks || bytes > IMPORT_LIMIT.bytes
      ? `  2. ${tasksFile} is too large to import at once. Send the traces with tracemend label-studio push.`
      : `  2. Import ${tasksFile}.`,
    flags.light
      ? "  3. These tasks need the page script. Annotate through: tracemend label-studio proxy --url <server>"
      : "  3. Annotate. For a live diff, do so through: tracemend label-studio proxy --url <server>",
    "  4. Export as JSON, and run: tracemend export <that file> --out data",
  );
  const found = { traces_without_boxes: coverage.boxless, fields_not_found: [...coverage.unseen] };
  printResult(
    flags.json,
    { ...data, ...found, tasks: count, predictions, files: [tasksFile, configFile] },
    lines,
  );
  process.exitCode = totals.problems.length > 0 ? EXIT.problems : EXIT.done;
}
