import { DisjointSets } from "./disjoint-sets.js";
import { visitNeighbours } from "./neighbours.js";
import { HashSet, mix } from "./shingles.js";

/** The share of their word pairs (the Jaccard index) from which two texts are near-duplicates. */
export const NEAR = 0.7;
/** With four hashes in each, a pair at `NEAR` shares some band 998 times in 1,000. */
const BANDS = 24;
/** Texts lie all over memory, and to fetch one takes longer than to hash it for a band. */
const BANDS_AT_ONCE = 8;
const REACH = 8;

/** Joins the sets of shingles that are near-duplicates. MinHash proposes each pair, and a count decides. */
export function joinSimilar(count: number, shinglesOf: (item: number) => Int32Array): DisjointSets {
  const sets = new DisjointSets(count);
  const keys = Array.from({ length: BANDS_AT_ONCE }, () => new Int32Array(count));
  const held = new HashSet();
  let holder = -1;
  const verify = (item: number, other: number): void => {
    if (sets.find(item) === sets.find(other)) return;
    const [mine, theirs] = [shinglesOf(item), shinglesOf(other)];
    if (holder !== item) {
      holder = item;
      held.reset(mine.length);
      for (let at = 0; at < mine.length; at++) held.add(mine[at]!);
    }
    const needed = Math.ceil((NEAR * (mine.length + theirs.length)) / (1 + NEAR) - 1e-9);
    let spare = theirs.length - needed;
    for (let at = 0; at < theirs.length && spare >= 0; at++) if (!held.has(theirs[at]!)) spare--;
    if (spare >= 0) sets.join(item, other);
  };
  for (let first = 0; first < BANDS; first += BANDS_AT_ONCE) {
    for (let item = 0; item < count; item++) {
      const shingles = shinglesOf(item);
      for (let band = 0; band < BANDS_AT_ONCE; band++) keys[band]![item] = bandKey(shingles, first + band);
    }
    for (const band of keys) visitNeighbours(band, { reach: REACH, equal: true }, verify);
  }
  return sets;
}

// Shingles are well mixed already, so a product with an odd number is permutation enough.
function bandKey(shingles: Int32Array, band: number): number {
  const p = mix(4 * band + 1) | 1;
  const q = mix(4 * band + 2) | 1;
  const r = mix(4 * band + 3) | 1;
  const s = mix(4 * band + 4) | 1;
  let a = 0x7fffffff;
  let b = a;
  let c = a;
  let d = a;
  for (let at = 0; at < shingles.length; at++) {
    const value = shingles[at]!;
    a = Math.min(a, Math.imul(value, p));
    b = Math.min(b, Math.imul(value, q));
    c = Math.min(c, Math.imul(value, r));
    d = Math.min(d, Math.imul(value, s));
  }
  return mix(mix(mix(mix(a) ^ b) ^ c) ^ d);
}
