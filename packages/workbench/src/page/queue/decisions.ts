import { proposalUse } from "@tracemend/core";
import type { Saved } from "../../protocol.js";
import type { QueueEntry } from "../../queue-protocol.js";
import { rejectProposal, save, takeBackAcceptance, withdraw } from "../api.js";

/** What a person made of a proposal, with all that is needed to take it back. */
export type Decision = { entry: QueueEntry; annotator: string; queue: string } & (
  | { kind: "rejected" }
  /** `before` is what the acceptance replaced. */
  | { kind: "accepted"; saved: Saved; before: Saved }
);

/** Puts the proposal back in the queue, and the trace as it was. Throws if the trace was submitted again since. */
export async function takeBack(decision: Decision): Promise<void> {
  const { entry, annotator } = decision;
  if (decision.kind === "rejected") return rejectProposal({ id: entry.id, annotator, rejected: false });
  const { saved, before } = decision;
  const id = { key: entry.key, annotator };
  // A plain withdrawal keeps the text, which is right only if the person wrote some of it.
  const isTheirs = proposalUse(saved.value) !== "unchanged" || saved.value.labels !== undefined;
  const { conflict } = await (before.submitted
    ? save(id, { revision: saved.revision, value: before.value })
    : (isTheirs ? withdraw : takeBackAcceptance)(id, saved.revision));
  if (conflict) throw new Error("Its trace was submitted again since. Open the trace to change that.");
}
