import { joinSimilar } from "./min-hash.js";
import { shingle } from "./shingles.js";
import { commonShingles, fillSlots } from "./template.js";

const BLOCK = 1 << 20;
/** What this share of all texts has in common is their template. */
export const TEMPLATE_SHARE = 0.8;
/** A cluster with this many texts, and this share of all, may be one template among several. */
const CROWD = { texts: 10, share: 0.05 };

/**
 * Finds texts that are nearly the same, in any script, apart from a template that they were all put in.
 * It keeps four bytes a word of each distinct text, and its answer does not depend on their order.
 */
export class NearDuplicates {
  /** For each text, a hash of its words. */
  readonly wordings: number[] = [];
  private readonly numbers = new Map<number, number>();
  private readonly shingles: Int32Array[] = [];
  private free = new Int32Array(0);

  /** The text's number, from 0. Texts with the same words get the same number. */
  add(text: string): number {
    const { shingles, wording } = shingle(text);
    const known = this.numbers.get(wording);
    if (known !== undefined) return known;
    if (this.free.length < shingles.length) this.free = new Int32Array(Math.max(BLOCK, shingles.length));
    this.free.set(shingles);
    this.shingles.push(this.free.subarray(0, shingles.length));
    this.free = this.free.subarray(shingles.length);
    this.numbers.set(wording, this.wordings.length);
    return this.wordings.push(wording) - 1;
  }

  /** How many distinct word pairs a text has; after `clusters`, without its template's. */
  sizeOf(text: number): number {
    return this.shingles[text]!.length;
  }

  /** For each text, the number of one text that stands for its cluster. Call it once, after the last `add`. */
  clusters(): Int32Array {
    const { wordings, shingles } = this;
    const all = Array.from(wordings.keys()).sort((a, b) => wordings[a]! - wordings[b]!);
    const crowd = Math.max(CROWD.texts, CROWD.share * all.length);
    const clusters = new Int32Array(all.length);
    const reader = (texts: number[]) => (item: number) => shingles[texts[item]!]!;
    const pending = [{ texts: all, template: commonShingles(all.length, reader(all), TEMPLATE_SHARE) }];
    for (const { texts, template } of pending) {
      if (template.size > 0) for (const text of texts) shingles[text] = without(shingles[text]!, template);
      const sets = joinSimilar(texts.length, reader(texts));
      const sizes = new Int32Array(texts.length);
      texts.forEach((text, item) => {
        clusters[text] = texts[sets.find(item)]!;
        sizes[sets.find(item)]!++;
      });
      sizes.forEach((size, root) => {
        if (size < crowd) return;
        const members = texts.filter((_, item) => sets.find(item) === root);
        const common = commonShingles(size, reader(members), 0.5);
        if (common.size > 0 && fillSlots(size, reader(members), common))
          pending.push({ texts: members, template: common });
      });
    }
    return clusters;
  }
}

/** Takes the template out in place. */
function without(shingles: Int32Array, template: ReadonlySet<number>): Int32Array {
  let kept = 0;
  for (const value of shingles) if (!template.has(value)) shingles[kept++] = value;
  return shingles.subarray(0, kept);
}
