import { Json, jsonEqual, NOT_WRITTEN, type NotWrittenReason, toolStatusOf } from "@tracemend/core";
import { faultInStep } from "../messages/check-turn.js";
import { openingOf, toolsOf } from "../messages/history.js";
import { type Message, sameMessage, wellFormedText } from "../messages/message.js";
import { spansOf, turnOf, type TurnSpan } from "../messages/turn.js";
import { type Wording, wordingOf } from "../messages/wording.js";
import type { RowOptions } from "../row-options.js";
import type { Example } from "../turns/example.js";
import { passTagsOf } from "../turns/pass-rates.js";
import { NOT_REPLAYED } from "../turns/replayed-run.js";
import { type Pair, type PairSide, scopeOf } from "./pair.js";

/**
 * The first turn in which two runs differ, after their shared prompt; or why there is none to learn from. It gives only
 * a pair: that one run was better does not make its turn fit for SFT.
 */
export function divergenceOf(
  pair: Pair,
  options: RowOptions,
  holdsReasoning: boolean,
): Example | NotWrittenReason {
  const { chosen, rejected } = pair;
  const tools = toolsOf(chosen.trace, options);
  if (!jsonEqual(Json.from(tools), Json.from(toolsOf(rejected.trace, options))))
    return NOT_WRITTEN.different_tools;
  const own = wordingOf(chosen.trace, rejected.steps, holdsReasoning);
  const wording = own.isOneTurn ? wordingOf(rejected.trace, chosen.steps, holdsReasoning) : own;
  const [good, bad] = [chosen, rejected].map((side) =>
    messagesOf(side, { ...wording, trace: side.trace }, options),
  );
  const prompt: Message[] = [];
  for (;;) {
    const [mine, theirs] = [good!.next().value, bad!.next().value];
    if (!mine || !theirs) return NOT_WRITTEN.no_divergence;
    const [[message, span], [other, otherSpan]] = [mine, theirs];
    if (isSame(message, other)) {
      prompt.push(message);
      continue;
    }
    if (message.role !== "assistant" || other.role !== "assistant" || !span || !otherSpan) {
      const roles = [message.role, other.role];
      const where = roles.includes("tool")
        ? "a tool's result"
        : roles.includes("user")
          ? "a user's turn"
          : "the prompt";
      return NOT_WRITTEN.diverges_at_input(where);
    }
    const steps = chosen.steps.slice(span.start, span.end);
    if (!(span.hasAction || span.hasReply || span.answer || wording.isOneTurn)) return NOT_WRITTEN.half_turn;
    const failed = steps
      .flatMap((step) => step.observations)
      .some((field) => toolStatusOf(chosen.trace, field)?.status === "error");
    if (failed || steps.some((step) => faultInStep(step, tools))) return NOT_WRITTEN.diverges_at_faulty_call;
    const annotators =
      pair.votes.map(({ annotator }) => annotator).join(",") || (pair.negative.annotator ?? "");
    return {
      prompt,
      chosen: message,
      rejected: other,
      sft: undefined,
      tools,
      tags: {
        trace_id: wellFormedText(chosen.id),
        annotator: wellFormedText(annotators),
        history: pair.negative.continuedBy === undefined ? "original" : "corrected",
        ...NOT_REPLAYED,
        continued_by: wellFormedText(pair.negative.continuedBy ?? ""),
        proposed_by: wellFormedText(pair.negative.proposedBy ?? ""),
      },
      pairTags: {
        criterion: wellFormedText(pair.criterion ?? ""),
        confidence: "",
        negative_source: pair.negative.source,
        scope: scopeOf(pair),
        ...passTagsOf(undefined),
      },
    };
  }
}

/** The messages of a run up to its first missing result, each turn of the model with its steps. */
function* messagesOf(
  side: PairSide,
  wording: Wording,
  { system }: RowOptions,
): Generator<[Message, TurnSpan?], undefined> {
  for (const message of openingOf(side.trace, system)) yield [message];
  for (const span of spansOf(side, wording)) {
    const { message, replies } = turnOf(side, span, wording);
    if (message) yield [message, span];
    if (!replies) return;
    for (const reply of replies) yield [reply];
  }
}

function isSame(a: Message, b: Message): boolean {
  if (String(a.images) !== String(b.images)) return false;
  if (a.role === "assistant" || b.role === "assistant")
    return a.role === "assistant" && b.role === "assistant" && sameMessage(a, b);
  return a.role === b.role && jsonEqual(a.text, b.text);
}
