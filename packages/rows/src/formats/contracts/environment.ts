import {
  actionsOf,
  headerOf,
  NOTE,
  type NoteReason,
  returnsOf,
  type Revision,
  type Run,
  runOf,
  type Side,
  type Trace,
} from "@tracemend/core";
import { variantOf } from "../../pairs/pair.js";
import type { RowOptions } from "../../row-options.js";
import type { Stop } from "../../turns/whole-trace.js";
import { settingRow, verdictRow } from "./setting.js";

/** Which version of a run a row holds. */
interface Identity {
  traceId: string;
  variant: string;
  annotator: string | null;
  /** The model that wrote on from the edit, if the row holds one of its turns. */
  continuedBy?: string | undefined;
  proposedBy?: string | undefined;
}

/** The variant and annotator of an input run. One that was read from a corrected run's row keeps both. */
export function recordedAs(trace: Trace): Omit<Identity, "traceId"> {
  const variant = variantOf(trace);
  return {
    variant,
    annotator: variant === "recorded" ? null : (trace.source.get("annotator")?.string ?? null),
    continuedBy: variant === "recorded" ? undefined : trace.source.get("continued_by")?.string,
    proposedBy: variant === "recorded" ? undefined : trace.source.get("proposed_by")?.string,
  };
}

/** An environment trajectory. `note` says why, if the run has rewards and no returns. */
export function environmentRow(
  trace: Trace,
  side: Side,
  run: Run,
  { traceId, variant, annotator, continuedBy, proposedBy }: Identity,
  options: RowOptions,
): { row: object; note: NoteReason | undefined } {
  const returns = returnsOf(side, run, options.gamma);
  const { cost } = run;
  const row = {
    ...headerOf("environment_trajectory", traceId, trace),
    variant,
    annotator,
    continued_by: continuedBy,
    proposed_by: proposedBy,
    task: trace.task.value,
    initial_state: run.initialState ?? null,
    environment_version: run.environment ?? null,
    tool_schema_version: run.toolSchema ?? null,
    policy_version: run.policy ?? null,
    tokenizer_version: run.tokenizer ?? null,
    ...settingRow(trace, options),
    ...actionsOf(trace, side),
    ...verdictRow(trace, run),
    reward_components: run.rewardComponents ?? null,
    step_rewards: run.stepRewards ?? null,
    bootstrap_value: run.bootstrap ?? null,
    returns: typeof returns === "object" ? returns : null,
    cost: cost
      ? {
          usd: cost.usd ?? null,
          input_tokens: cost.inputTokens ?? null,
          output_tokens: cost.outputTokens ?? null,
          seconds: cost.seconds ?? null,
        }
      : null,
    replay: run.replay ?? null,
    licence: run.licence ?? null,
  };
  return { row, note: typeof returns === "string" ? returns : undefined };
}

/** How a corrected run ends. The recorded ending holds only while the edits leave the end of the run alone. */
export function correctedEnding(revision: Revision, stop: Stop | undefined): Run {
  const { original, steps, finalAnswer, cut } = revision;
  if (stop?.note === NOTE.ends_before_unvouched_turn)
    return { ending: "truncated", endingReason: "cut before a model's turn" };
  if (stop) {
    const where = stop.answered === undefined ? "at a stale observation" : "before an outdated turn";
    return { ending: "truncated", endingReason: `cut ${where}` };
  }
  if (cut !== undefined && finalAnswer) return {};
  if (!finalAnswer && revision.changes.some(({ edit }) => edit.writer === "model"))
    return { ending: "truncated", endingReason: "the model that went on gave no answer" };
  if (cut !== undefined) return { ending: "truncated", endingReason: "cut by the annotator" };
  const last = steps.at(-1);
  const keepsLast =
    last && !last.inserted && last.index === original.steps.length - 1 && last.changed.length === 0;
  const { ending, endingReason } = runOf(original);
  const keepsEnd = original.finalAnswer
    ? finalAnswer === original.finalAnswer || (finalAnswer && ending === "terminated")
    : keepsLast && !finalAnswer;
  return keepsEnd ? { ending, endingReason } : {};
}
