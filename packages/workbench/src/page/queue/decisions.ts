import { proposalUse } from "@tracemend/core";
import { type Draft, latestDrafts } from "../../draft-versions.js";
import type { Saved } from "../../protocol.js";
import type { QueueEntry } from "../../queue-protocol.js";
import { fetchWork, rejectProposal, save, takeBackAcceptance, withdraw, type WorkId } from "../api.js";
import type { Outbox } from "../outbox.js";

/** What a person made of a proposal, with all that is needed to take it back. */
export type Decision = { entry: QueueEntry; annotator: string; queue: string } &
  /** `dropped` are the drafts that had started from the proposal. */
  (
    | { kind: "rejected"; dropped: Draft[] }
    /** `before` is what the acceptance replaced. */
    | { kind: "accepted"; saved: Saved; before: Saved }
  );

/** Rejects a proposal, and ends the drafts that a Run or an edit made of it. Returns those, for `takeBack`. */
export async function reject(entry: QueueEntry, annotator: string, outbox: Outbox): Promise<Draft[]> {
  const id = { key: entry.key, annotator };
  // A draft may leave the outbox, or enter it, while the request is under way.
  const drafts = latestDrafts([...outbox.read(id), ...(await fetchWork(id)).drafts, ...outbox.read(id)]);
  await rejectProposal({ id: entry.id, annotator, rejected: true });
  const dropped = drafts.filter(({ value }) => value?.origin?.prediction === entry.id).map(nextVersion);
  await sendDrafts(
    outbox,
    id,
    dropped.map((draft) => ({ ...draft, value: undefined })),
  );
  return dropped;
}

const nextVersion = (draft: Draft): Draft => ({
  ...draft,
  version: { ...draft.version, [crypto.randomUUID()]: 1 },
});

async function sendDrafts(outbox: Outbox, id: WorkId, drafts: readonly Draft[]): Promise<void> {
  for (const draft of drafts) outbox.add(id, draft);
  // The outbox reports a failure itself, and tries again.
  await outbox.send().catch(() => {});
}

/** Whether the person wrote some of a value that started from a proposal. */
export const isOwnWork = (value: Saved["value"]): boolean =>
  proposalUse(value) !== "unchanged" || value.labels !== undefined;

/** Puts the proposal back in the queue, and the trace as it was. Throws if the trace was submitted again since. */
export async function takeBack(decision: Decision, outbox: Outbox): Promise<void> {
  const { entry, annotator } = decision;
  const id = { key: entry.key, annotator };
  if (decision.kind === "rejected") {
    await rejectProposal({ id: entry.id, annotator, rejected: false });
    return sendDrafts(outbox, id, decision.dropped.map(nextVersion));
  }
  const { saved, before } = decision;
  // A plain withdrawal keeps the text, which is right only if the person wrote some of it.
  const { conflict } = await (before.submitted
    ? save(id, { revision: saved.revision, value: before.value })
    : (isOwnWork(saved.value) ? withdraw : takeBackAcceptance)(id, saved.revision));
  if (conflict) throw new Error("Its trace was submitted again since. Open the trace to change that.");
}
