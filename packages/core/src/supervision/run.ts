import { statedRun } from "../formats/run/stated-run.js";
import { statedToolStatus } from "../formats/run/tool-status.js";
import type { Json } from "../json/json.js";
import { InputError } from "../problem.js";
import type { Field } from "../trace/field.js";
import type { Trace } from "../trace/trace.js";

/** The task came to its end; a limit stopped the run; or something broke that the policy has no part in. */
export const ENDINGS = ["terminated", "truncated", "infrastructure_error"] as const;

export type Ending = (typeof ENDINGS)[number];

export interface Cost {
  usd?: number | undefined;
  inputTokens?: number | undefined;
  outputTokens?: number | undefined;
  seconds?: number | undefined;
}

/** How a run ended and what it earned. None of it holds once the run is edited. */
export interface Verdict {
  ending?: Ending | undefined;
  /** The record's own word for the ending. */
  endingReason?: string | undefined;
  /** Whether a verifier found the task done. Neither a reward nor a tool's success implies it. */
  passed?: boolean | undefined;
  reward?: number | undefined;
  rewardComponents?: Json | undefined;
  /** One for each step, and perhaps one more for the final answer. */
  stepRewards?: readonly (number | undefined)[] | undefined;
  /** The value of the state in which a truncated run stopped. */
  bootstrap?: number | undefined;
  verifier?: string | undefined;
  cost?: Cost | undefined;
}

/** What a record says about its run. What it does not say is undefined. */
export interface Run extends Verdict {
  environment?: string | undefined;
  toolSchema?: string | undefined;
  policy?: string | undefined;
  tokenizer?: string | undefined;
  initialState?: Json | undefined;
  replay?: Json | undefined;
  licence?: string | undefined;
}

/** How one call to a tool went. */
export interface ToolStatus {
  /** As the record spells it. */
  raw: Json | undefined;
  status: "ok" | "error" | undefined;
}

const runs = new WeakMap<Trace, Run>();

/**
 * What the trace's record says about the run, worked out on first use. Keys that the record states outright
 * win over what its format implies. Throws an `InputError` for a stated value that cannot be understood.
 */
export function runOf(trace: Trace): Run {
  let run = runs.get(trace);
  if (run) return run;
  run = { reward: trace.reward, ...trace.format.run?.(trace), ...statedRun(trace) };
  // Harnesses score a crash as 0, which says nothing about the policy.
  if (run.ending === "infrastructure_error") {
    const { ending, endingReason, cost } = run;
    run = { ...withoutVerdict(run), ending, endingReason, cost };
  }
  if (trace.corrected) run = withoutVerdict(run);
  runs.set(trace, run);
  return run;
}

/** `runOf`, for a caller to whom a record that says something wrongly has said nothing. */
export function knownRun(trace: Trace): Run {
  try {
    return runOf(trace);
  } catch (error) {
    if (error instanceof InputError) return {};
    throw error;
  }
}

/** What still holds of a run after an edit. */
export function withoutVerdict(run: Run): Run {
  const { environment, toolSchema, policy, tokenizer, initialState, replay, licence } = run;
  return { environment, toolSchema, policy, tokenizer, initialState, replay, licence };
}

/** What the record says about the call that an observation answers; undefined if it says nothing. */
export function toolStatusOf(trace: Trace, observation: Field): ToolStatus | undefined {
  if (observation.kind !== "observation" || observation.author !== "environment") return undefined;
  return trace.format.toolStatus?.(observation, trace) ?? statedToolStatus(observation, trace);
}
