import { Column, Numbering, range } from "@tracemend/core";
import { DisjointSets } from "./disjoint-sets.js";
import { joinSimilar } from "./min-hash.js";
import { shingle, type Shingled } from "./shingles.js";
import { removeTemplate, templateOf } from "./template.js";

const BLOCK = 1 << 20;
/** What this share of all texts has in common may be their template. */
export const TEMPLATE_SHARE = 0.8;
/** A cluster with this many texts, and this share of all, may be one template among several. */
const CROWD = { texts: 10, share: 0.05 };

/**
 * Finds texts that are nearly the same, in any script, apart from a template that they were all put in.
 * It keeps four bytes a word of each distinct text, and its answer does not depend on their order.
 */
export class NearDuplicates {
  private readonly wordings = new Numbering();
  private readonly blocks: Int32Array[] = [];
  private used = 0;
  /** For each text, the block that has its shingles, where they start, and how many they are. */
  private readonly spans = new Column();

  /** The text's number, from 0. Texts with the same words get the same number. */
  add(text: string): number {
    return this.addShingled(shingle(text));
  }

  addShingled({ shingles, wording }: Shingled): number {
    const { wordings, blocks, spans } = this;
    const known = wordings.size;
    const number = wordings.add([Math.floor(wording / 2 ** 32), wording >>> 0]);
    if (number < known) return number;
    if (this.used + shingles.length > (blocks.at(-1)?.length ?? 0)) {
      blocks.push(new Int32Array(Math.max(BLOCK, shingles.length)));
      this.used = 0;
    }
    blocks.at(-1)!.set(shingles, this.used);
    for (const value of [blocks.length - 1, this.used, shingles.length]) spans.push(value);
    this.used += shingles.length;
    return number;
  }

  /** A hash of a text's words. */
  wordingOf(text: number): number {
    const [high, low] = this.wordings.keyAt(text);
    return high * 2 ** 32 + low;
  }

  /** How many distinct word pairs a text has; after `clusters`, without its template's. */
  sizeOf(text: number): number {
    return this.spans.at(3 * text + 2);
  }

  /** For each text, the number of one text that stands for its cluster. Call it once, after the last `add`. */
  clusters(): Int32Array {
    // From here on a text is known by its rank among the hashes, which does not depend on the order of the input.
    const order = range(this.wordings.size).sort((a, b) => this.wordings.compare(a, b));
    const reader = (places: Int32Array) => (item: number) => this.shinglesOf(order[places[item]!]!);
    const crowd = Math.max(CROWD.texts, CROWD.share * order.length);
    const all = range(order.length);
    const leaders = new Int32Array(order.length);
    const joined = new DisjointSets(order.length);
    const pending = [{ places: all, template: templateOf(all.length, reader(all), TEMPLATE_SHARE) }];
    for (const { places, template } of pending) {
      if (template) {
        // Without the template, nothing would be left of these but the words in which they differ.
        const copies = template.copies.map((item) => places[item]!);
        const whole = joinSimilar(copies.length, reader(copies));
        copies.forEach((place, item) => joined.join(place, copies[whole.find(item)]!));
        for (const place of places) this.remove(order[place]!, template.shingles);
      }
      const sets = joinSimilar(places.length, reader(places));
      const sizes = new Int32Array(places.length);
      places.forEach((place, item) => {
        leaders[place] = places[sets.find(item)]!;
        sizes[sets.find(item)]!++;
      });
      sizes.forEach((size, root) => {
        if (size < crowd) return;
        const members = places.filter((_, item) => sets.find(item) === root);
        const inner = templateOf(size, reader(members), 0.5);
        if (inner) pending.push({ places: members, template: inner });
      });
    }
    leaders.forEach((leader, place) => joined.join(leader, place));
    const clusters = new Int32Array(order.length);
    order.forEach((text, place) => (clusters[text] = order[joined.find(place)]!));
    this.blocks.length = 0;
    return clusters;
  }

  private shinglesOf(text: number): Int32Array {
    const start = this.spans.at(3 * text + 1);
    return this.blocks[this.spans.at(3 * text)]!.subarray(start, start + this.sizeOf(text));
  }

  private remove(text: number, template: ReadonlySet<number>): void {
    this.spans.set(3 * text + 2, removeTemplate(this.shinglesOf(text), template));
  }
}
