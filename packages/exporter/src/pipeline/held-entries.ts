import { Column, type Piece } from "@tracemend/core";
import {
  judgementAt,
  type JudgementList,
  noJudgements,
  pushJudgement,
} from "../contradictions/judgement-list.js";
import type { Usable } from "./outcome.js";

/** An entry without its bytes. Annotations that are alike in all else share one. */
export interface HeldEntry extends Omit<Usable, "lines" | "judgement"> {
  lines: Pick<Usable["lines"][number], "file" | "once" | "longer">[];
}

/** The entries of a slice, as plain data. */
export interface HeldList {
  index: HeldEntry[];
  sizes: Int32Array;
  onceKeys: string[];
  judgements: JudgementList;
}

/** What is kept in memory of the entries that wait for the end of the input. `HeldBytes` has their bytes, in order. */
export class HeldEntries {
  readonly index: HeldEntry[] = [];
  /** The bytes of each line of each entry. */
  private readonly sizes = new Column();
  /** The key of each line that is written only once. */
  private readonly onceKeys: string[] = [];
  /** The judgement of each entry that is not a comparison. */
  private readonly judgements = noJudgements();
  private readonly shapes = new Map<string, HeldEntry>();

  /** `store` puts a line's bytes away, and returns how many they are. */
  add(entry: Usable, store: (pieces: readonly Piece[]) => number): void {
    const { kind, edited, comparison, judgement, run, hasRows, notWritten, notes } = entry;
    if (judgement) pushJudgement(this.judgements, judgement);
    const lines = entry.lines.map(({ file, pieces, once, longer }) => {
      this.sizes.push(store(pieces));
      if (once) this.onceKeys.push(once.key);
      return { file, longer, ...(once && { once: { ...once, key: "" } }) };
    });
    const held = { kind, edited, lines, comparison, ...(run && { run }), hasRows, notWritten, notes };
    // Comparisons are seldom alike, so a key for sharing one would only double its size.
    this.index.push(comparison ? held : this.shared(held));
  }

  get list(): HeldList {
    const { index, sizes, onceKeys, judgements } = this;
    return { index, sizes: sizes.toArray(), onceKeys, judgements };
  }

  append({ index, sizes, onceKeys, judgements }: HeldList): void {
    const shared = new Map([...new Set(index)].map((entry) => [entry, this.shared(entry)]));
    for (const entry of index) this.index.push(shared.get(entry)!);
    for (const size of sizes) this.sizes.push(size);
    for (const key of onceKeys) this.onceKeys.push(key);
    for (const traceId of judgements.traceIds) this.judgements.traceIds.push(traceId);
    for (const checksum of judgements.checksums) this.judgements.checksums.push(checksum);
  }

  /** How many bytes each entry has. */
  *entrySizes(): Generator<number> {
    let line = 0;
    for (const { lines } of this.index) {
      let size = 0;
      for (const end = line + lines.length; line < end; line++) size += this.sizes.at(line);
      yield size;
    }
  }

  /** A function that gives the entries back in their order, when it is given the bytes of each. */
  restorer(): (bytes: Uint8Array) => Usable {
    let [entry, line, once, judgement] = [0, 0, 0, 0];
    return (bytes) => {
      const held = this.index[entry++]!;
      let start = 0;
      const lines = held.lines.map(({ file, longer, once: mark }) => ({
        file,
        longer,
        pieces: [bytes.subarray(start, (start += this.sizes.at(line++)))],
        ...(mark && { once: { ...mark, key: this.onceKeys[once++]! } }),
      }));
      return {
        ...held,
        lines,
        judgement: held.comparison ? undefined : judgementAt(this.judgements, judgement++),
      };
    };
  }

  private shared(entry: HeldEntry): HeldEntry {
    const key = JSON.stringify(entry);
    if (!this.shapes.has(key)) this.shapes.set(key, entry);
    return this.shapes.get(key)!;
  }
}
