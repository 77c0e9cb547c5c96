import {
  type Json,
  parseFilter,
  type Problem,
  type Readings,
  STEP_AXES,
  toolList,
  traceFormats,
} from "@tracemend/core";
import {
  ANNOTATOR_MODES,
  type DatasetOptions,
  SFT_MODES,
  type ShardEnd,
  STALE_MODES,
} from "@tracemend/exporter";
import {
  type Config,
  datasetInput,
  type FileOptions,
  type FilesOptions,
  inFile,
  type InputFiles,
  readText,
} from "@tracemend/files";
import { type FormatName, rowFormats } from "@tracemend/rows";
import { type Command, InvalidArgumentError, Option } from "commander";
import { progressBar } from "../report/progress.js";
import { decimal, namesIn } from "./flag-values.js";
import { type PrivacyFlags, redactedIn, withPrivacyFlags } from "./privacy-flags.js";
import { type SplitFlags, withSplitFlags } from "./split-flags.js";

/** The most problems that are held for a report. problems.jsonl has them all. */
const KEPT_PROBLEMS = 1000;

export interface InputFlags extends FileOptions {
  json?: boolean;
}

export interface DatasetFlags
  extends
    InputFlags,
    PrivacyFlags,
    SplitFlags,
    Pick<
      DatasetOptions,
      | "model"
      | "stale"
      | "sft"
      | "stepAxis"
      | "annotators"
      | "verified"
      | "acceptVerified"
      | "minGain"
      | "gamma"
      | "learnFromRuns"
    > {
  /** Set by a command that takes traces which nobody annotated, in any format. */
  acceptsTraces?: boolean;
  format?: FormatName | undefined;
  criterion?: string[];
  parquet?: boolean;
  tools?: string;
  system?: string;
}

/** The flags of every command that reads traces. */
export function withInputFlags(command: Command): Command {
  const formats = traceFormats.map(({ name }) => name);
  return command
    .option("-c, --config <yaml>", "the configuration file; a Potato project's works too", onlyOnce)
    .addOption(
      new Option(
        "--from <format>",
        "the format of the traces (default: detected from their content)",
      ).choices(formats),
    )
    .option(
      "--where <filter>",
      "take only the traces that match this filter, such as 'outcome=failure steps>10' (see docs/workbench.md)",
      allFilters,
    )
    .option("--json", "print the result as JSON");
}

/** The flags of every command that writes rows. */
export function withRowFlags(command: Command, format = rowFormats[0]!.name): Command {
  const formats = rowFormats.map(({ name }) => name);
  withInputFlags(command)
    .optionsGroup("Rows:")
    .addOption(
      new Option("--format <name>", "the trainer or file format to write rows for")
        .choices(formats)
        .default(format),
    )
    .option(
      "--model <id>",
      "with --format trl, fit the rows to this model's chat template; a Hugging Face id or a folder",
    )
    .addOption(
      new Option("--step-axis <axis>", "which step label goes into trajectory_steps.jsonl")
        .choices(STEP_AXES)
        .default(STEP_AXES[0]),
    )
    .option(
      "--criterion <names>",
      "keep only pairs whose criteria are among these, such as safety,tone",
      namesIn,
    )
    .option("--parquet", "also write the rows as Parquet")
    .option("--annotator-emails", "name annotators by e-mail address where the input has one")
    .option("--tools <json>", "a file with the tool list, for traces that have none")
    .option("--system <file>", "a file with the system prompt, for traces that have none");
  return withPrivacyFlags(withSplitFlags(command));
}

/** The flags that shape a dataset of corrections. */
export function withDatasetFlags(command: Command): Command {
  return withRowFlags(command)
    .optionsGroup("Rows:")
    .addOption(
      new Option(
        "--stale <mode>",
        "how rows treat the recorded results and turns after a change; keep and branch may teach what never happened",
      )
        .choices(STALE_MODES)
        .default(STALE_MODES[0]),
    )
    .addOption(
      new Option("--sft <unit>", "in trainer formats, write one SFT row per edited turn or per trace")
        .choices(SFT_MODES)
        .default(SFT_MODES[0]),
    )
    .addOption(
      new Option("--annotators <whose>", "when several people corrected a trace, whose corrections make rows")
        .choices(ANNOTATOR_MODES)
        .default(ANNOTATOR_MODES[0]),
    )
    .option("--learn-from-runs", "in trainer formats, also make rows of unedited runs that passed or failed")
    .option("--verified", "keep only what a verifier passed in `tracemend replay` or in the editor")
    .option(
      "--accept-verified",
      "also learn from proposals that nobody decided on, if the verifier passed them",
    )
    .option(
      "--min-gain <share>",
      "keep only pairs whose fix raised the pass rate this much in `replay --samples`",
      decimal,
    )
    .option(
      "--gamma <number>",
      "with --format contracts, the discount factor of returns (default: 0.99)",
      decimal,
    );
}

/** A second configuration would replace the first, and lift its deletion list. */
function onlyOnce(path: string, earlier: string | undefined): string {
  if (earlier === undefined || earlier === path) return path;
  throw new InvalidArgumentError("Only one configuration is read. Join the two in one file.");
}

/** Checks a filter before any work is done. If there are several, all must match. */
function allFilters(filter: string, earlier: string | undefined): string {
  parseFilter(filter);
  return earlier?.trim() && filter.trim() ? `(${earlier}) (${filter})` : filter.trim() || (earlier ?? "");
}

/** Gives `run` the corrections in the files and the options in the flags, with a progress bar meanwhile. */
export async function withCorrections<Result>(
  files: InputFiles,
  flags: DatasetFlags,
  run: (corrections: Readings, options: DatasetOptions) => Promise<Result>,
  shard?: ShardEnd,
): Promise<{ result: Result; problems: Problem[]; config: Config }> {
  const problems: Problem[] = [];
  const progress = progressBar(files, "annotation");
  // Flags have the names of the options, but for those that are read or reshaped here.
  const given: FilesOptions = {
    ...flags,
    groupBy: flags.groupBy?.flatMap((keys) => namesIn(keys)),
    redact: redactedIn(flags),
    criteria: flags.criterion,
    tools: await readToolList(flags),
    system: await readSystemPrompt(flags),
    onProgress: ({ annotations }) => progress.update(annotations),
    onProblem: (problem) => void (problems.length < KEPT_PROBLEMS && problems.push(problem)),
  };
  const { readings, options, config } = await datasetInput(files, given, {
    acceptsTraces: flags.acceptsTraces,
    shard,
  });
  try {
    return { result: await run(readings, options), problems, config };
  } finally {
    progress.clear();
  }
}

export async function readToolList({ tools: path }: Pick<DatasetFlags, "tools">): Promise<Json | undefined> {
  if (path === undefined) return undefined;
  try {
    return toolList(await readText(path));
  } catch (error) {
    throw inFile(path, error);
  }
}

export async function readSystemPrompt({ system: path }: DatasetFlags): Promise<string | undefined> {
  return path === undefined ? undefined : (await readText(path)).replace(/\r\n/g, "\n").trimEnd();
}
