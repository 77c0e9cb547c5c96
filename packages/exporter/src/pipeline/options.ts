import {
  checkGamma,
  InputError,
  type JsonInput,
  type Problem,
  STEP_AXES,
  toolList,
  unknownOption,
} from "@tracemend/core";
import {
  type CustomTrainer,
  DEFAULT_ROW_OPTIONS,
  type FormatName,
  type RowFormat,
  rowFormatOf,
  type RowOptions,
} from "@tracemend/rows";
import type { Manifest } from "../manifest/manifest.js";
import type { QualityOptions } from "../manifest/quality.js";
import type { PrivacyOptions } from "../privacy/options.js";
import { ANNOTATOR_MODES, type AnnotatorMode } from "../select/annotators/round.js";
import type { SplitOptions } from "../select/split/rules.js";

export const STALE_MODES = ["cut", "keep", "branch"] as const;
export const SFT_MODES = ["edit", "trace"] as const;

export interface DatasetOptions extends PrivacyOptions, SplitOptions {
  /** The shape of the rows: `trajectory` by default. */
  format?: FormatName | CustomTrainer | undefined;
  /** What becomes of a row after a stale observation: `cut` by default. */
  stale?: RowOptions["stale"] | undefined;
  /** In trainer formats, an SFT row per edited turn (`edit`, the default) or per trace. */
  sft?: RowOptions["sft"] | undefined;
  /**
   * For `trl`: the id or folder of the model that will be trained. Each row is tried on its chat template, and is
   * rewritten or left out if the template would not render it rightly.
   */
  model?: string | undefined;
  /**
   * In trainer formats, unedited runs with a verdict give rows too: the turns of a passed run are good, and a turn
   * of a failed run is bad if something points at it.
   */
  learnFromRuns?: boolean | undefined;
  /** The question that trajectory_steps.jsonl answers: `valid` by default. */
  stepAxis?: RowOptions["stepAxis"] | undefined;
  /** Keeps only the pairs, and their KTO rows, that have one of these criteria. */
  criteria?: readonly string[] | undefined;
  /** Whose corrections of a trace make rows: `each` by default. */
  annotators?: AnnotatorMode | undefined;
  /** Keeps only the annotations that match this filter, such as `outcome=failure steps>10`. */
  where?: string | undefined;
  /** Keeps only the annotations whose run a verifier passed in a replay. */
  verified?: boolean | undefined;
  /** Also learns from proposals that no person has decided on, if the verifier passed them. */
  acceptVerified?: boolean | undefined;
  /** Keeps only the pairs of corrections that raise a model's pass rate by this much, as `replay --samples` measures it. */
  minGain?: number | undefined;
  /** The tool list for traces that have none. */
  tools?: JsonInput | undefined;
  /** The system prompt for traces that have none. */
  system?: string | undefined;
  /** The discount of the returns in the contracts format: 0.99 by default. */
  gamma?: number | undefined;
  /** Counts the edits that have no reason. They are kept. */
  requireReasonOnEdit?: boolean | undefined;
  /** Scores annotations, and keeps those that its filters and selection choose. */
  quality?: QualityOptions | undefined;
  /** Also writes the rows as Parquet, and has the README load those. */
  parquet?: boolean | undefined;
  /** For the manifest: how many files among the input were not read, by reason. */
  filesPassedOver?: Record<string, number> | undefined;
  /** Stops the export and leaves the earlier output as it was. */
  signal?: AbortSignal | undefined;
  /** Called after each annotation with the counts so far. */
  onProgress?: ((counts: Readonly<Manifest["counts"]>) => void) | undefined;
  onProblem?: ((problem: Problem) => void) | undefined;
  /** @internal Awaited when all is written, as the last chance to abort. */
  beforeCommit?: (() => Promise<void>) | undefined;
}

export interface ExportSettings extends RowOptions {
  format: RowFormat;
  annotators: AnnotatorMode;
  where: string | undefined;
  criteria: readonly string[] | undefined;
  requireReasonOnEdit: boolean;
  learnFromRuns: boolean;
  verified: boolean;
  acceptVerified: boolean;
  minGain: number | undefined;
}

/** The options with their defaults. Throws an `InputError` for one that cannot be honoured. */
export function settingsOf(options: DatasetOptions): ExportSettings {
  const settings = {
    format: rowFormatOf(options.format),
    stale: oneOf(options.stale, STALE_MODES),
    sft: oneOf(options.sft, SFT_MODES),
    stepAxis: oneOf(options.stepAxis, STEP_AXES),
    criteria: options.criteria,
    annotators: oneOf(options.annotators, ANNOTATOR_MODES),
    where: options.where,
    tools: options.tools === undefined ? undefined : toolList(options.tools),
    system: options.system,
    gamma: options.gamma ?? DEFAULT_ROW_OPTIONS.gamma,
    requireReasonOnEdit: options.requireReasonOnEdit ?? false,
    learnFromRuns: options.learnFromRuns ?? false,
    verified: options.verified ?? false,
    acceptVerified: options.acceptVerified ?? false,
    minGain: options.minGain,
  };
  checkGamma(settings.gamma);
  if (settings.minGain !== undefined && !(Math.abs(settings.minGain) <= 1)) {
    const cause = `the least gain is ${settings.minGain}, and a gain is a difference of two shares.`;
    throw new InputError({ cause, remedy: "Give a number from -1 to 1, such as 0.25." });
  }
  if (options.model !== undefined && !settings.format.forTemplate) {
    throw new InputError({
      cause: `--model fits rows to a chat template as TRL uses it, and the format is ${settings.format.name}.`,
      remedy: "Add --format trl, or leave out --model.",
    });
  }
  if (settings.learnFromRuns && !settings.format.examples) {
    throw new InputError({
      cause: `--learn-from-runs makes rows of single turns, which the format ${settings.format.name} does not have.`,
      remedy: "Add a trainer's format, such as --format trl.",
    });
  }
  settings.format.checkOptions?.(settings);
  return settings;
}

function oneOf<Name extends string>(given: Name | undefined, names: readonly Name[]): Name {
  if (given !== undefined && !names.includes(given)) throw unknownOption(given, names);
  return given ?? names[0]!;
}
