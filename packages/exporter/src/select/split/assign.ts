import { range } from "@tracemend/core";
import { type Split, type SplitRules, SPLITS } from "../../manifest/splits.js";

/** What the assignment needs to know of each group, as columns that a group's number indexes. */
export class GroupTable {
  readonly all: Int32Array;
  /** Its place in the seeded shuffle. */
  readonly rank: Float64Array;
  readonly annotations: Int32Array;
  readonly edited: Int32Array;
  /** A bit for each row file to which it adds. */
  readonly files: Int32Array;
  private readonly splits: Int8Array;

  constructor(count: number) {
    this.all = range(count);
    this.rank = new Float64Array(count);
    this.annotations = new Int32Array(count);
    this.edited = new Int32Array(count);
    this.files = new Int32Array(count);
    this.splits = new Int8Array(count).fill(SPLITS.length);
  }

  /** Before `assign`, only groups that a saved assignment or the cut-off places have a split. */
  splitOf(group: number): Split | undefined {
    return SPLITS[this.splits[group]!];
  }

  put(group: number, split: Split): void {
    this.splits[group] = SPLITS.indexOf(split);
  }

  /** Those of `groups` that add to the row file with this number. */
  holders(groups: Int32Array, file: number): Int32Array {
    return groups.filter((group) => this.files[group]! & (1 << file));
  }
}

/** Gives each group without a split one of `open`, so that the shares are met as nearly as whole groups allow. */
export function assign(
  table: GroupTable,
  files: number,
  open: readonly Split[],
  shares: SplitRules["shares"],
): void {
  const { rank, edited, annotations } = table;
  const shuffled = table.all.toSorted((a, b) => rank[a]! - rank[b]!);
  // Unedited traces make no rows, so they must not use up a split's share.
  new Balance(
    table,
    shuffled.filter((group) => edited[group]! > 0),
    edited,
    open,
    shares,
  ).fill(files);
  new Balance(
    table,
    shuffled.filter((group) => edited[group] === 0),
    annotations,
    open,
    shares,
  ).fill(files);
}

class Balance {
  /** How far each open split is below its share. */
  private readonly room = new Map<Split, number>();
  private readonly own: Int32Array;
  /** A group beyond this size would swamp a small split. */
  private readonly large: number;

  constructor(
    private readonly table: GroupTable,
    shuffled: Int32Array,
    private readonly weights: Int32Array,
    private readonly open: readonly Split[],
    shares: SplitRules["shares"],
  ) {
    this.own = shuffled.filter((group) => !table.splitOf(group) || open.includes(table.splitOf(group)!));
    const total = this.own.reduce((sum, group) => sum + weights[group]!, 0);
    const whole = open.reduce((sum, split) => sum + shares[split], 0);
    for (const split of open) this.room.set(split, (total * shares[split]) / whole);
    this.large = Math.min(...this.room.values());
    for (const group of this.own) if (table.splitOf(group)) this.place(group, table.splitOf(group)!);
  }

  fill(files: number): void {
    const { table, open, room, weights, large } = this;
    const excess = (group: number): number => Math.max(weights[group]! - large, 0);
    const largestFirst = this.own.toSorted((a, b) => excess(b) - excess(a));
    const holders = Array.from({ length: files }, (_, file) => table.holders(largestFirst, file));
    const isFree = (group: number): boolean => !table.splitOf(group);
    // Each split first gets a group for each file, the rarest file first: train the largest, the others the least.
    for (const candidates of holders.sort((a, b) => a.length - b.length)) {
      for (const split of open) {
        if (candidates.some((group) => table.splitOf(group) === split)) continue;
        const group = split === "train" ? candidates.find(isFree) : candidates.findLast(isFree);
        if (group !== undefined) this.place(group, split);
      }
    }
    for (const group of largestFirst) {
      if (!isFree(group)) continue;
      const emptiest = open.reduce((best, split) => (room.get(split)! > room.get(best)! ? split : best));
      this.place(group, emptiest);
    }
  }

  private place(group: number, split: Split): void {
    this.table.put(group, split);
    this.room.set(split, this.room.get(split)! - this.weights[group]!);
  }
}
