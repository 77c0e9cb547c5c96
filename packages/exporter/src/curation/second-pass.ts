import { entryOf, type Ledger } from "../ledger.js";
import type { Manifest } from "../manifest.js";
import type { Outcome } from "../outcome.js";
import type { Destination } from "../output/destination.js";
import type { EditedTrace } from "../rows/row-format.js";
import { HeldEntries, type HeldEntry } from "./held-entries.js";

/** What becomes of one annotation that could be exported. */
export interface Fate {
  readonly entry: HeldEntry;
  /** The reason under which it is counted as left out. */
  dropped?: string | undefined;
  /** The folder that it goes to. */
  split?: string | undefined;
}

/** A decision that needs all of the input: which annotations to keep, or where each goes. */
export interface Curator {
  /** Sees each annotation that could be exported, and keeps the little that it needs of it. */
  survey(annotation: EditedTrace): void;
  /** The fates are in the order of the survey, as the curators before this one left them. */
  decide(fates: readonly Fate[]): void;
}

/** Holds annotations back until the curators have seen them all, and only then enters them in the ledger. */
export class SecondPass {
  private constructor(
    private readonly curators: readonly Curator[],
    private readonly held: HeldEntries,
    private readonly ledger: Ledger,
    private readonly out: Destination,
  ) {}

  static async open(curators: readonly Curator[], ledger: Ledger, out: Destination): Promise<SecondPass> {
    return new SecondPass(curators, await HeldEntries.create(out.scratchFile), ledger, out);
  }

  /** The counts so far, in which the annotations that wait have no outcome yet. */
  get counts(): Manifest["counts"] {
    const { counts } = this.ledger.totals;
    return { ...counts, annotations: counts.annotations + this.held.index.length };
  }

  enter(outcome: Outcome): void {
    if (outcome.kind === "left_out" || outcome.kind === "problem") return this.ledger.enter(outcome);
    for (const curator of this.curators) curator.survey(outcome.edited);
    this.held.add(entryOf(outcome));
  }

  backlog(): Promise<unknown> | undefined {
    return this.held.backlog();
  }

  async finish(signal: AbortSignal | undefined): Promise<void> {
    // A key that is added later takes more memory than one that is there from the start.
    const fates = this.held.index.map((entry): Fate => ({ entry, dropped: undefined, split: undefined }));
    for (const curator of this.curators) curator.decide(fates);
    let position = 0;
    for await (const entry of this.held.replay()) {
      signal?.throwIfAborted();
      const { dropped, split } = fates[position++]!;
      if (dropped === undefined) this.ledger.write(entry, split);
      else this.ledger.enter({ kind: "left_out", reason: dropped, weight: entry.comparison?.weight ?? 1 });
      await this.out.backlog();
    }
  }

  close(): Promise<void> {
    return this.held.remove();
  }
}
