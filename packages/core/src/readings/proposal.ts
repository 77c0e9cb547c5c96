import type { Edit } from "../edit/edit.js";
import { editDigest, isFixEdit, type Origin, type ProposalSource } from "../edit/origin.js";
import { contentId } from "../json/content-id.js";
import { Json } from "../json/json.js";
import type { Trace } from "../trace/trace.js";
import type { Correction, Reading } from "./correction.js";

/** A correction that a machine offers. It makes no row until a person accepts it. */
export interface Proposal extends Correction {
  kind: "proposal";
  /** The same for the same edits of the same trace, whatever proposed them and whenever. */
  id: string;
  origin: Origin & { source: ProposalSource; reason: string; edits: string[] };
}

export interface ProposalParts {
  trace: Trace;
  /** With no `writer` and no marks: that a machine wrote them is said by the proposal's `origin`. */
  edits: Edit[];
  source: ProposalSource;
  /** Why, in one sentence for the person who decides. */
  reason: string;
  /** The name of the model that wrote it. */
  model?: string | undefined;
}

/** Does not check that the edits fit the trace; `checkCorrection` does. */
export function makeProposal({ trace, edits, source, reason, model }: ProposalParts): Proposal {
  const digests = edits.filter(isFixEdit).map(editDigest);
  const id = contentId(Json.from([trace.id, contentId(trace.source), digests.toSorted()]));
  const origin = { prediction: id, source, ...(model !== undefined && { model }), reason, edits: digests };
  return { kind: "proposal", id, author: "model", annotator: proposerOf(origin), trace, edits, origin };
}

export function isProposal(reading: Reading): reading is Proposal {
  if (reading.kind !== "proposal") return false;
  const { id, origin } = reading;
  return [id, origin?.source, origin?.reason, origin?.edits].every((part) => part !== undefined);
}

/** Names what proposed a correction: `like`, `log`, `model:<name>`, or `model` if its name is not known. */
export function proposerOf({ source = "model", model }: Origin): string {
  return source === "model" && model !== undefined ? `model:${model}` : source;
}

/** What an editor starts from, and what a person submits who accepts the proposal as it is. */
export function proposalValue({
  edits,
  confirmed = [],
  replay,
  origin,
}: Pick<Proposal, "edits" | "confirmed" | "replay" | "origin">): Pick<Correction, "replay"> &
  Pick<Proposal, "edits" | "origin"> & { confirmed: NonNullable<Correction["confirmed"]> } {
  return { edits, confirmed, ...(replay && { replay }), origin };
}
