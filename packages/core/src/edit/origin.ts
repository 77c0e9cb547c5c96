import * as z from "zod";
import { roleOf } from "../formats/plain.js";
import { contentId } from "../json/content-id.js";
import { Json } from "../json/json.js";
import { withLf } from "../text/line-ends.js";
import type { Edit } from "./edit.js";

/** What made a proposal: a person's fix of another trace, a correction that the log already holds, or a model. */
const PROPOSAL_SOURCES = ["like", "log", "model"] as const;
export type ProposalSource = (typeof PROPOSAL_SOURCES)[number];

/** The proposal from which a correction started. Of a prediction that tracemend did not make, only the id is known. */
export const originSchema = z.object({
  /** The id of the proposal, or of Label Studio's prediction. */
  prediction: z.string(),
  model: z.string().optional(),
  source: z.enum(PROPOSAL_SOURCES).optional(),
  /** Why it was proposed, in a sentence. It may quote a trace or a model, so it is untrusted text. */
  reason: z.string().optional(),
  /** The `editDigest` of each edit as it was proposed. */
  edits: z.array(z.string()).optional(),
});

export type Origin = z.infer<typeof originSchema>;

const isResultName = (name: string): boolean => roleOf(name, {}).kind === "observation";

/** Whether an edit says what the agent should have done. Results, and a model that goes on, only follow from that. */
export function isFixEdit(edit: Edit): boolean {
  return edit.writer === undefined && !(edit.op === "replace" && isResultName(edit.field));
}

/**
 * Identifies what an edit makes the agent do. Reasons, an inserted step's results, line ends and the layout of JSON
 * are no part of it, so a replay or a trip through a text box keeps it. Digests are stored, so this must never change.
 */
export function editDigest(edit: Edit): string {
  const field = edit.op === "replace" ? edit.field : null;
  return contentId(Json.from([edit.op, edit.step, field, "text" in edit ? contentOf(edit) : null]));
}

function contentOf({ op, text }: Edit & { text: string }): unknown {
  const value = Json.tryParse(text);
  if (op !== "insert" || value?.type !== "object") return value ?? withLf(text);
  const written = value.members().filter(({ name }) => !isResultName(name));
  return written.sort((a, b) => (a.name < b.name ? -1 : 1)).map((member) => [member.name, member.value]);
}

/** Whether an edit still is as a machine proposed it. */
export function isProposedEdit(edit: Edit, origin: Origin | undefined): boolean {
  return origin?.edits !== undefined && isFixEdit(edit) && origin.edits.includes(editDigest(edit));
}

/**
 * What a person made of the proposal that they started from. Results, marks, labels and reasons are no change.
 * `discarded`: no edit is left. `unknown`: the origin does not say what was proposed.
 */
export type ProposalUse = "unchanged" | "changed" | "discarded" | "unknown";

/** Undefined for work that started from no proposal. */
export function proposalUse({
  edits,
  origin,
}: {
  edits: readonly Edit[];
  origin?: Origin | undefined;
}): ProposalUse | undefined {
  if (!origin) return undefined;
  const own = edits.filter(isFixEdit).map(editDigest);
  if (own.length === 0) return "discarded";
  if (!origin.edits) return "unknown";
  return own.sort().join() === origin.edits.toSorted().join() ? "unchanged" : "changed";
}

/** The origin for edits whose texts were rewritten one for one, as redaction does. */
export function reboundOrigin(
  origin: Origin | undefined,
  before: readonly Edit[],
  after: readonly Edit[],
): Origin | undefined {
  if (!origin?.edits) return origin;
  const digests = new Map(before.map((edit, at) => [editDigest(edit), editDigest(after[at]!)]));
  return { ...origin, edits: origin.edits.map((digest) => digests.get(digest) ?? digest) };
}
