import { proposalUse } from "@tracemend/core";
import { addCounts } from "../compact/counts.js";
import type { StageReport } from "../manifest/manifest.js";
import type { Proposals } from "../manifest/proposals.js";
import type { Stage } from "../stage.js";
import type { AnnotationOutcome } from "./outcome.js";

/** The stage that counts what became of proposals. */
export class CountProposals implements Stage<AnnotationOutcome, AnnotationOutcome, Proposals> {
  private readonly counts: Proposals = { unchanged: 0, changed: 0, discarded: 0, unknown: 0, verified: 0 };

  take(outcome: AnnotationOutcome): AnnotationOutcome[] {
    if (outcome.kind !== "usable") return [outcome];
    const { kind, origin, intent, revision } = outcome.annotation;
    if (kind === "proposal") this.counts.verified++;
    else if (origin && intent !== "corrupt")
      this.counts[proposalUse({ edits: revision.changes.map(({ edit }) => edit), origin })!]++;
    return [outcome];
  }

  report(): StageReport {
    return Object.values(this.counts).some((count) => count > 0) ? { proposals: this.counts } : {};
  }

  state(): Proposals {
    return this.counts;
  }

  merge(counts: Proposals): void {
    addCounts(this.counts, counts);
  }
}
