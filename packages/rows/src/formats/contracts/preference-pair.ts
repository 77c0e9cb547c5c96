import { actionsOf, headerOf, Json, jsonEqual } from "@tracemend/core";
import { type Pair, type PairSide, scopeOf } from "../../pairs/pair.js";
import type { RowOptions } from "../../row-options.js";
import { settingRow, verdictRow } from "./setting.js";

const CHOICES = { a: "chosen", b: "rejected", tie: "tie" };

/** Two whole runs. Where their prompts part, as with a simulated user, each side holds the rest of its own. */
export function pairRow(pair: Pair, options: RowOptions): object {
  const { chosen, rejected, negative } = pair;
  const [first, second] = [settingRow(chosen.trace, options), settingRow(rejected.trace, options)];
  const isShared = (at: number): boolean =>
    at < Math.min(first.prompt.length, second.prompt.length) &&
    jsonEqual(Json.from(first.prompt[at]), Json.from(second.prompt[at]));
  let shared = 0;
  while (isShared(shared)) shared++;
  const sideRow = (side: PairSide, setting: typeof first): object => ({
    trace_id: side.id,
    variant: side.variant,
    policy_version: side.run.policy ?? null,
    ...setting,
    prompt: setting.prompt.slice(shared),
    ...actionsOf(side.trace, side),
    ...verdictRow(side.trace, side.run),
    licence: side.run.licence ?? null,
  });
  return {
    ...headerOf("preference_pair", chosen.id, chosen.trace),
    prompt: first.prompt.slice(0, shared),
    chosen: sideRow(chosen, first),
    rejected: sideRow(rejected, second),
    criterion: pair.criterion ?? null,
    votes: pair.votes.map((vote) => ({
      annotator: vote.annotator,
      group: vote.group ?? null,
      confidence: vote.confidence ?? null,
      choice: CHOICES[vote.choice],
      both_acceptable: vote.bothAcceptable ?? null,
    })),
    disagreement: pair.disagreement ?? null,
    negative: {
      source: negative.source,
      detail: negative.detail ?? null,
      annotator: negative.annotator ?? null,
    },
    scope: scopeOf(pair),
    continued_by: negative.continuedBy,
    proposed_by: negative.proposedBy,
    pass_rates: pair.samples,
  };
}
