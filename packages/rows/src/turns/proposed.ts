import { type Change, isFixEdit, isProposedEdit, proposerOf } from "@tracemend/core";
import type { EditedTrace } from "../row-options.js";

/**
 * What proposed a correction, for its rows. A person who changed a proposal mostly kept some of its words, so
 * those rows are marked too.
 */
export function proposedBy({ origin, kind, annotator, revision }: EditedTrace): string | undefined {
  if (!origin) return kind === "proposal" ? annotator : undefined;
  return revision.changes.some(({ edit }) => isFixEdit(edit)) ? proposerOf(origin) : undefined;
}

/** Whether a machine wrote a change. Where the origin does not say what was proposed, it may have written any. */
export function isProposed(
  { edit }: Change,
  { origin, kind }: Pick<EditedTrace, "origin" | "kind">,
): boolean {
  if (origin?.edits && kind !== "proposal") return isProposedEdit(edit, origin);
  return (origin !== undefined || kind === "proposal") && isFixEdit(edit);
}
