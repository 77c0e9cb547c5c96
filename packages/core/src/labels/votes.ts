import * as z from "zod";
import { confidenceSchema } from "./criterion.js";

/** One person's choice between the two runs of a comparison. */
export const voteSchema = z.strictObject({
  annotator: z.string(),
  /** A second person who saved this vote, such as the one whose vote it replaced. */
  otherAnnotator: z.string().optional(),
  /** Whom the annotator belongs to, such as `experts`. */
  group: z.string().optional(),
  confidence: confidenceSchema.optional(),
  choice: z.enum(["a", "b", "tie"]),
  /** The other run would do too. */
  bothAcceptable: z.boolean().optional(),
});

export type Vote = z.infer<typeof voteSchema>;

/** The five ways to get a rejected run without asking anyone to vote. */
export const NEGATIVE_SOURCES = [
  "verifier",
  "lower_score",
  "weaker_model",
  "corruption",
  "perturbation",
] as const;

export type NegativeSource = (typeof NEGATIVE_SOURCES)[number];

/** The runs differ in one step; they differ in more; or both would do and one is better. */
export const SCOPES = ["local_error", "global_error", "fine_grained"] as const;

export type Scope = (typeof SCOPES)[number];

/**
 * Why `b` is held to be the worse run. A `correction` is the original of a run that a person repaired, and
 * `dataset` is the rejected side of a pair that came ready-made.
 */
export interface Negative {
  source: NegativeSource | "correction" | "dataset";
  /** What was found or done, in a few words. */
  detail?: string | undefined;
  /** The model that wrote both runs on from an edit. */
  continuedBy?: string | undefined;
  /** What proposed the correction that the pair comes from. */
  proposedBy?: string | undefined;
  /** Who made the edit, if a person did. */
  annotator?: string | undefined;
  /** A second person who saved that edit. */
  otherAnnotator?: string | undefined;
}

export interface Decision {
  /** The choice with the most votes. A draw between choices is a tie. */
  choice: Vote["choice"];
  /** The share of votes for another choice than the commonest. Undefined with fewer than two votes. */
  disagreement: number | undefined;
  /** Most of those who made the winning choice would accept either run. */
  bothAcceptable: boolean;
}

export function decide({
  votes,
  negative,
}: {
  votes: readonly Vote[];
  negative?: Negative | undefined;
}): Decision {
  if (votes.length === 0)
    return { choice: negative ? "a" : "tie", disagreement: undefined, bothAcceptable: false };
  const counts = { a: 0, b: 0, tie: 0 };
  for (const vote of votes) counts[vote.choice]++;
  const { a, b, tie } = counts;
  const choice = a > b && a > tie ? "a" : b > a && b > tie ? "b" : "tie";
  const accepting = votes.filter((vote) => vote.choice === choice && vote.bothAcceptable).length;
  return {
    choice,
    disagreement: votes.length < 2 ? undefined : (votes.length - Math.max(a, b, tie)) / votes.length,
    bothAcceptable: accepting * 2 > counts[choice],
  };
}

/** The same vote, had the runs been shown the other way round. */
export function flipped(vote: Vote): Vote {
  return vote.choice === "tie" ? vote : { ...vote, choice: vote.choice === "a" ? "b" : "a" };
}
