import { Json, PLACEHOLDERS, type Problem, type Proposal, type Trace } from "@tracemend/core";
import type { Model } from "@tracemend/replay";
import { checkedProposal } from "../checked-proposal.js";
import { fixRequest, type Note } from "./prompt.js";
import { readAnswer } from "./read-answer.js";

/** Why a model that was asked gave no proposal. */
export const NO_PROPOSAL = {
  no_fault: "the model found no fault",
  not_json: "the answer is not the JSON that was asked for",
  no_such_step: "the answer names no step of the model's in this trace",
  no_action: "the answer has no action that fits the step",
  invalid_fix: "the fix changes nothing, or the trace or its tools refuse it",
  hidden_credential: "the fix needs a credential, which the model was not shown",
  refusal: "the model declined",
  empty: "the answer is empty",
  max_tokens: "the answer was cut off",
  context_overflow: "the trace is too long for the model",
  request_cap: "the cap on requests was reached",
  unavailable: "the endpoint gave no answer",
  aborted: "the request was stopped",
} as const;

export type NoProposalReason = keyof typeof NO_PROPOSAL;

export type ModelOutcome =
  | { ok: true; proposal: Proposal }
  /** `problem` is set where the fault is the endpoint's or the caller's, and another try may succeed. */
  | { ok: false; reason: NoProposalReason; message: string; problem?: Problem };

export interface ModelFixOptions extends Note {
  /** The tool list for a trace that has none. */
  tools?: Json | undefined;
  signal?: AbortSignal | undefined;
}

/**
 * Asks a model, once, for the faulty step and its fix. With a note, it writes the fix that the note describes.
 * A bad answer or a broken endpoint is an outcome, never a throw.
 */
export async function proposeByModel(
  trace: Trace,
  model: Pick<Model, "name" | "ask">,
  { tools, signal, ...note }: ModelFixOptions = {},
): Promise<ModelOutcome> {
  const answer = await model.ask(Json.from(await fixRequest(trace, tools, note)), { signal });
  if ("problem" in answer) {
    const { kind: reason, problem } = answer;
    return { ok: false, reason, message: `${problem.cause} ${problem.remedy}`, problem };
  }
  if (answer.kind !== "turn") return failure(answer.kind);
  const fix = readAnswer(answer.text, trace);
  if (typeof fix === "string") return failure(fix);
  const hides = (text: string): boolean => text.includes(PLACEHOLDERS.credentials);
  // Accepted on the real trace, it would swap a working credential for the placeholder.
  if (fix.edits.some((edit) => "text" in edit && hides(edit.text)) && !hides(trace.source.toString()))
    return failure("hidden_credential");
  const checked = checkedProposal({ trace, ...fix, source: "model", model: model.name }, tools);
  return checked.ok ? checked : failure("invalid_fix", `the fix cannot be used: ${checked.problem.cause}`);
}

function failure(reason: NoProposalReason, message = `${NO_PROPOSAL[reason]}.`): ModelOutcome {
  return { ok: false, reason, message };
}
