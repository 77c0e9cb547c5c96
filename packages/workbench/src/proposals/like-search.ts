import type { Proposal, Trace } from "@tracemend/core";
import type { QueueEntry } from "../queue-protocol.js";

/** One round looks at no more traces than this, and ends early once it has found enough. */
const ROUND = { traces: 2000, proposals: 200 };

/** Looks for the traces that one fix applies to, a round at a time, so that the size of the input does not matter. */
export class LikeSearch {
  readonly found: QueueEntry[] = [];
  isDone = false;
  private round: Promise<void> | undefined;

  constructor(
    private readonly candidates: AsyncIterator<{ trace: Trace }>,
    private readonly propose: (trace: Trace) => Proposal | undefined,
    private readonly remember: (proposal: Proposal) => QueueEntry,
  ) {}

  /** Searches one more round. Requests that come meanwhile share it. */
  searchOn(): Promise<void> {
    return (this.round ??= this.search().finally(() => (this.round = undefined)));
  }

  private async search(): Promise<void> {
    const enough = this.found.length + ROUND.proposals;
    for (let seen = 0; seen < ROUND.traces && this.found.length < enough; seen++) {
      const next = await this.candidates.next();
      if (next.done) return void (this.isDone = true);
      const proposal = this.propose(next.value.trace);
      if (proposal) this.found.push(this.remember(proposal));
    }
  }
}
