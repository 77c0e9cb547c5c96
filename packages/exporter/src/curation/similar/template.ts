/** So many texts tell well enough what most of them share. */
const SAMPLE = 200;
/** A template's slot holds a passage of its own. The changes in a near-copy are shorter than this. */
const SLOT_SHINGLES = 6;

type Shingles = (item: number) => Int32Array;

/** The shingles in at least this share of the texts, and in at least three. Texts come in a random order. */
export function commonShingles(count: number, shinglesOf: Shingles, share: number): Set<number> {
  const sample = Math.min(count, SAMPLE);
  const least = Math.max(3, share * sample);
  const counts = new Map<number, number>();
  for (let item = 0; item < sample; item++) {
    // What shows first this late can no longer reach the count.
    const open = sample - item >= least;
    for (const value of shinglesOf(item)) {
      const before = counts.get(value);
      if (before !== undefined || open) counts.set(value, (before ?? 0) + 1);
    }
  }
  const common = new Set<number>();
  for (const [value, times] of counts) if (times >= least) common.add(value);
  return common;
}

/** Whether most of the texts have a passage of their own, as tasks in one template do. */
export function fillSlots(count: number, shinglesOf: Shingles, common: ReadonlySet<number>): boolean {
  const sample = Math.min(count, SAMPLE);
  let filled = 0;
  for (let item = 0; item < sample; item++) {
    let run = 0;
    if (shinglesOf(item).some((value) => (run = common.has(value) ? 0 : run + 1) >= SLOT_SHINGLES)) filled++;
  }
  return filled > sample / 2;
}
