import * as z from "zod";
import { confirmationSchema, editSchema, keptTurnSchema } from "../edit/edit.js";
import { originSchema } from "../edit/origin.js";
import { replayReportSchema } from "../edit/replay-report.js";
import { isTrace } from "../formats/parse-trace.js";
import { contentId } from "../json/content-id.js";
import { Json } from "../json/json.js";
import { labelsSchema } from "../labels/labels.js";
import type { Place, Problem } from "../problem.js";
import type { Trace } from "../trace/trace.js";
import type { Comparison } from "./comparison.js";
import type { Dated } from "./version.js";

/** What one annotator made of one trace. */
export const correctionSchema = z.object({
  trace: z.custom<Trace>(isTrace, "expected the result of parseTrace"),
  annotator: z.string(),
  edits: z.array(editSchema),
  confirmed: z.array(confirmationSchema).optional(),
  kept: z.array(keptTurnSchema).optional(),
  labels: labelsSchema.optional(),
  /** `corrupt`: the task was to put one error in, so the edited side is the worse one. */
  intent: z.enum(["repair", "corrupt"]).optional(),
  /** What came of running it in an environment. Read it through `currentReport`. */
  replay: replayReportSchema.optional(),
  /** The proposal from which the annotator started. `proposalUse` tells whether they changed it. */
  origin: originSchema.optional(),
});

/** The ways in which somebody can vouch for a correction. Rejected work is no correction. */
export const REVIEWS = ["accepted", "fixed", "ground_truth"] as const;

export interface Correction extends z.infer<typeof correctionSchema>, Dated {
  /** Tells it from all other corrections. `correctionId` makes one where its source gives none. */
  id?: string | undefined;
  /** Whether `annotator` names a person, as it does by default, or a model. */
  author?: "person" | "model" | undefined;
  /** A second person who saved this annotation, such as the one who submitted it before `annotator` updated it. */
  otherAnnotator?: string | undefined;
  /** Left out if nobody vouched for it; `unknown` if the source does not say. */
  review?: (typeof REVIEWS)[number] | "unknown" | undefined;
  /** Set if it stands for several annotators. With `steps`, they agree only so far, and its rows end there. */
  agreed?: { steps?: number | undefined } | undefined;
  /** @internal For a corruption: the steps that its annotator labelled invalid or not permitted in other work. */
  forbidden?: readonly (number | null)[] | undefined;
  /** A `proposal` is a correction that a machine offers. It makes no row until a person accepts it. */
  kind?: "correction" | "proposal";
  place?: Place | undefined;
  /** Things that its reader noticed and the summary should count, one entry each time. */
  notes?: readonly string[] | undefined;
}

/** What a reader made of one annotation. Readers yield these, so that every annotation is accounted for. */
export type Reading =
  | Correction
  | Comparison
  /** `rejects` is the id of a proposal, where the reading stands for a person's rejection of it. */
  | ({ kind: "left_out"; reason: string; rejects?: string } & Dated)
  | ({ kind: "problem"; problem: Problem; trace?: Trace | undefined } & Dated);

export function isCorrection(reading: Reading): reading is Correction {
  return reading.kind === undefined || reading.kind === "correction" || reading.kind === "proposal";
}

/** A correction's own id, or else one that stays the same as long as its trace, annotator and edits do. */
export function correctionId({ id, trace, annotator, edits, intent }: Correction): string {
  return id ?? contentId(Json.from([trace.id, contentId(trace.source), annotator, intent, edits]));
}

export type Readings = AsyncIterable<Reading> | Iterable<Reading>;

/** How many annotations a reading stands for. */
export function weightOf(reading: Reading): number {
  return reading.kind === "comparison" ? Math.max(reading.votes.length, 1) : 1;
}

/** Whether it is a proposal or a model's correction. No person has accepted either. */
export function isMachineWork({ kind, author }: Pick<Correction, "kind" | "author">): boolean {
  return kind === "proposal" || author === "model";
}
