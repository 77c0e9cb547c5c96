import {
  checkCorrection,
  type Correction,
  currentReport,
  editOptions,
  type EditOptions,
  type EditOptionsInput,
  hidesOutcome,
  InputError,
  Json,
  questionsOf,
  quoted,
  type Trace,
  isMachineWork,
} from "@tracemend/core";
import { storable } from "../annotation/storable.js";
import { toBase64 } from "../base64.js";
import { OTHER_CHANGES } from "../controls.js";
import { type StoredTrace, TASK_VERSION } from "../read/task-data.js";
import { controlsOn, pageOf } from "./page-data.js";
import { canBePaged, isLong, pagedControls, pagedData } from "./paged-data.js";
import { resultsFor } from "./results.js";
import { taskFacts } from "./task-facts.js";

export interface PageOptions extends EditOptionsInput {
  /** Leave the boxes to the page script. Such a page opens quickly, but is of no use without the script. */
  light?: boolean | undefined;
}

export type Changes = Pick<
  Correction,
  "edits" | "confirmed" | "kept" | "labels" | "intent" | "replay" | "origin" | "kind" | "author"
> & {
  annotator?: string | undefined;
};

export interface TaskOptions extends PageOptions {
  /** Corrections to store as annotations. Label Studio credits them to the user who imports the task. */
  corrections?: readonly Changes[] | undefined;
  /** Corrections to offer as a start. `annotator` becomes the model version. No export reads them. */
  predictions?: readonly Changes[] | undefined;
}

/**
 * A task for a project that has `labelingConfig(options)`. `JSON.stringify` loses nothing of it. Throws an
 * `InputError` for a correction that does not fit the trace.
 */
export function toLabelStudioTask(trace: Trace, options: TaskOptions = {}): Json {
  const { corrections, predictions, ...page } = options;
  // Stored as an annotation, a machine's work would pass for a person's.
  const proposals = corrections?.filter(isMachineWork) ?? [];
  const parts = {
    corrections: corrections?.filter((changes) => !proposals.includes(changes)),
    predictions: proposals.length > 0 ? [...(predictions ?? []), ...proposals] : predictions,
  };
  return Json.from(taskWriter(page)(trace, parts));
}

/** What a task holds beside its trace. */
interface TaskParts extends Pick<TaskOptions, "corrections" | "predictions"> {
  /** Gives a long trace the full cards too, for a project whose config has no other page. */
  fullCards?: boolean | undefined;
}

export type TaskWriter = (trace: Trace, parts?: TaskParts) => object;

/** For many traces under the same options. A task comes as a value for `jsonPieces` or `JSON.stringify`. */
export function taskWriter({ light, ...input }: PageOptions = {}): TaskWriter {
  const usual: EditOptions = editOptions(input);
  const questions = questionsOf(usual);
  const isHidden = hidesOutcome(usual);
  const mayPage = !light && canBePaged(usual);
  return (trace, { corrections, predictions, fullCards } = {}) => {
    const intent = intentOf([...(corrections ?? []), ...(predictions ?? [])], usual, trace);
    const options = intent === usual.intent ? usual : { ...usual, intent };
    const page = light ? undefined : pageOf(trace, options);
    const isPaged = mayPage && !fullCards && isLong(trace);
    const stored: StoredTrace = {
      format_version: TASK_VERSION,
      id: trace.id,
      format: trace.format.name,
      keys: trace.keys,
      ...(isHidden ? { source_base64: toBase64(trace.source) } : { source: quoted(trace.source) }),
      offered: page?.offered ?? [],
      intent: intent === "corrupt" ? intent : undefined,
    };
    const resultOf = (changes: Changes): object[] => {
      const outcome = checkCorrection({ ...changes, trace, intent });
      if (!outcome.ok) throw new InputError(outcome.problem);
      // The page must not show a verdict on texts that have changed since.
      const replay = currentReport(changes.replay, outcome.revision);
      const controls = page ? controlsOn(page, questions) : new Set([OTHER_CHANGES]);
      return resultsFor(
        trace,
        { ...changes, replay },
        isPaged ? pagedControls(controls) : controls,
        isHidden,
      );
    };
    return {
      data: {
        trace_id: storable(trace.id),
        task: storable(trace.task.text),
        ...taskFacts(trace, isHidden),
        page: page && (isPaged ? pagedData(page.data) : page.data),
        tracemend: stored,
      },
      // An imported annotation counts as ground truth unless it says otherwise.
      annotations: corrections?.map((changes) => ({ result: resultOf(changes), ground_truth: false })),
      predictions: predictions?.map((changes) => ({
        result: resultOf(changes),
        model_version: changes.annotator,
      })),
    };
  };
}

/** A task has one intent: the one that its corrections state, or else that of the options. */
function intentOf(held: readonly Changes[], { intent }: EditOptions, { id }: Trace): Correction["intent"] {
  const intents = new Set(held.map((changes) => changes.intent ?? intent ?? "repair"));
  if (intents.size < 2) return [...intents][0] ?? intent;
  throw new InputError({
    traceId: id,
    cause: "a task cannot hold both a repair and an error made on purpose.",
    remedy: "Make a task for each.",
  });
}
