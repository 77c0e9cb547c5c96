import type { Split, SplitRules } from "./rules.js";

/** A group as the assignment sees it. */
export interface Lot {
  /** Its place in the seeded shuffle. */
  rank: string;
  annotations: number;
  edited: number;
  /** The row files to which it adds. */
  files: string[];
  /** Set beforehand where a saved assignment or the cut-off decides. */
  split: Split | undefined;
}

/** Gives each lot without a split one of `open`, so that the shares are met as nearly as whole groups allow. */
export function assign(lots: readonly Lot[], open: readonly Split[], shares: SplitRules["shares"]): void {
  const shuffled = lots.toSorted((a, b) => (a.rank < b.rank ? -1 : 1));
  // Unedited traces make no rows, so they must not use up a split's share.
  const edited = shuffled.filter((lot) => lot.edited > 0);
  const unedited = shuffled.filter((lot) => lot.edited === 0);
  new Balance(edited, (lot) => lot.edited, open, shares).fill();
  new Balance(unedited, (lot) => lot.annotations, open, shares).fill();
}

class Balance {
  /** How far each open split is below its share. */
  private readonly room = new Map<Split, number>();
  private readonly lots: Lot[];
  /** A lot beyond this size would swamp a small split. */
  private readonly large: number;

  constructor(
    lots: readonly Lot[],
    private readonly weigh: (lot: Lot) => number,
    private readonly open: readonly Split[],
    shares: SplitRules["shares"],
  ) {
    this.lots = lots.filter(({ split }) => split === undefined || open.includes(split));
    const total = this.lots.reduce((sum, lot) => sum + weigh(lot), 0);
    const whole = open.reduce((sum, split) => sum + shares[split], 0);
    for (const split of open) this.room.set(split, (total * shares[split]) / whole);
    this.large = Math.min(...this.room.values());
    for (const lot of this.lots) if (lot.split) this.place(lot, lot.split);
  }

  fill(): void {
    const { lots, open, room, weigh, large } = this;
    const excess = (lot: Lot): number => Math.max(weigh(lot) - large, 0);
    const largestFirst = lots.toSorted((a, b) => excess(b) - excess(a));
    const holders = [...new Set(lots.flatMap(({ files }) => files))]
      .sort()
      .map((file) => largestFirst.filter(({ files }) => files.includes(file)));
    // Each split first gets a group for each file, the rarest file first: train the largest, the others the least.
    for (const candidates of holders.sort((a, b) => a.length - b.length)) {
      for (const split of open) {
        if (candidates.some((lot) => lot.split === split)) continue;
        const free = candidates.filter((lot) => !lot.split);
        const lot = split === "train" ? free[0] : free.at(-1);
        if (lot) this.place(lot, split);
      }
    }
    for (const lot of largestFirst) {
      if (lot.split) continue;
      const emptiest = open.reduce((best, split) => (room.get(split)! > room.get(best)! ? split : best));
      this.place(lot, emptiest);
    }
  }

  private place(lot: Lot, split: Split): void {
    lot.split = split;
    this.room.set(split, this.room.get(split)! - this.weigh(lot));
  }
}
