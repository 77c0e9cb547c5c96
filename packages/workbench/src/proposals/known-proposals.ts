import { type Proposal, proposalValue } from "@tracemend/core";
import type { EditorValue } from "@tracemend/editor";
import { savedTraceKey } from "@tracemend/files";
import type { QueueEntry } from "../queue-protocol.js";

/** A proposal without its trace, which the index has. */
export interface KnownProposal {
  entry: QueueEntry;
  value: EditorValue;
}

/** Every proposal that the server has met, whether or not it is decided. */
export class KnownProposals {
  private readonly byId = new Map<string, KnownProposal>();
  private readonly queued = new Set<string>();

  /** Adds a proposal to the main queue. */
  add(proposal: Proposal): void {
    this.remember(proposal);
    this.queued.add(proposal.id);
  }

  /** Makes a proposal known without adding it to the main queue. Of two with the same edits, the first stays. */
  remember(proposal: Proposal): QueueEntry {
    const { id, trace, origin } = proposal;
    const { source, model, reason } = origin;
    const entry = { id, key: savedTraceKey(trace), source, model, reason };
    if (!this.byId.has(id)) this.byId.set(id, { entry, value: proposalValue(proposal) });
    return this.byId.get(id)!.entry;
  }

  get(id: string): KnownProposal | undefined {
    return this.byId.get(id);
  }

  /** The main queue, in the order in which it was filled. */
  entries(): QueueEntry[] {
    return Array.from(this.queued, (id) => this.byId.get(id)!.entry);
  }
}
