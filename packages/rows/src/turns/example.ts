import type { Tool } from "@tracemend/core";
import { type Message, type ModelMessage, wellFormedText } from "../messages/message.js";
import type { EditedTrace } from "../row-options.js";
import { PASS_TAGS } from "./pass-rates.js";
import { proposedBy } from "./proposed.js";
import { NOT_REPLAYED, REPLAY_TAGS, replayTagsOf } from "./replayed-run.js";

/** The columns that say where a row came from. Every row has all of them, as strings. */
export const TAGS = ["trace_id", "annotator", "history", ...REPLAY_TAGS, "proposed_by"] as const;

/** The further columns of a pair's row. A criterion that nobody named is empty. */
export const PAIR_TAGS = ["criterion", "confidence", "negative_source", "scope", ...PASS_TAGS] as const;

export interface Tags extends Record<(typeof TAGS)[number], string> {
  /** What the prompt holds: the corrected run, that run with stale results, the run before its edits, or one that nobody edited. */
  history: "corrected" | "stale" | "original" | "recorded";
}

export function tagsOf(edited: EditedTrace, history: Tags["history"]): Tags {
  const replay = history === "original" ? NOT_REPLAYED : replayTagsOf(edited);
  return {
    trace_id: wellFormedText(edited.traceId),
    annotator: wellFormedText(edited.annotator),
    history,
    ...replay,
    proposed_by: wellFormedText(proposedBy(edited) ?? ""),
  };
}

/** One thing to learn, in no trainer's shape. */
export interface Example {
  prompt: readonly Message[];
  chosen: ModelMessage;
  /** What `chosen` is preferred to. It never equals `chosen`. */
  rejected: ModelMessage | undefined;
  /** What its SFT row learns: the chosen turn, or also each turn of the prompt that is not context. */
  sft: "turn" | "trace" | undefined;
  /** `chosen` is a bad turn that nothing takes the place of, such as a deleted one. It gives only a bad KTO row. */
  isBad?: boolean;
  tools: readonly Tool[];
  tags: Tags;
  /** The criteria behind a `mixed` one. */
  criteria?: readonly string[] | undefined;
  pairTags?: Record<(typeof PAIR_TAGS)[number], string>;
}
