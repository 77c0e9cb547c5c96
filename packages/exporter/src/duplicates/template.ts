import { range } from "@tracemend/core";

/** How many texts are sampled to find what most of them share. */
const SAMPLE = 200;
/**
 * From this many shingles on, a text's own wording counts as a passage that fills a slot. The changes in a near-copy
 * are shorter.
 */
const SLOT_SHINGLES = 6;
/**
 * From this many of a template's shingles in a row on, they count as the template's wording. Fewer may match by chance.
 */
const TEMPLATE_SHINGLES = 3;

type Shingles = (item: number) => Int32Array;

/** The shingles in at least this share of the texts, and in `fewest`. Texts come in a random order. */
export function commonShingles(count: number, shinglesOf: Shingles, share: number, fewest = 3): Set<number> {
  const sample = Math.min(count, SAMPLE);
  const least = Math.max(fewest, share * sample);
  const counts = new Map<number, number>();
  for (let item = 0; item < sample; item++) {
    // A shingle that first appears this late can no longer reach the count.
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

export interface Template {
  shingles: ReadonlySet<number>;
  /** The texts that put no passage of their own into what most share. They are variants of it. */
  copies: Int32Array;
}

/**
 * The template of the texts, if they have one. Shared wording is a template only if most texts fill a slot in
 * it; otherwise it is one prompt, and they are its variants.
 */
export function templateOf(count: number, shinglesOf: Shingles, share: number): Template | undefined {
  const common = commonShingles(count, shinglesOf, share);
  if (common.size === 0) return undefined;
  const fills = range(count).map((item) => Number(fillsSlot(shinglesOf(item), common)));
  const [copies, others] = [0, 1].map((fill) => range(count).filter((item) => fills[item] === fill)) as [
    Int32Array,
    Int32Array,
  ];
  if (others.length > copies.length) return { shingles: common, copies };

  // The prompt may itself be a task in a template. Then the others share the template, and lack the task.
  const shared = commonShingles(others.length, (item) => shinglesOf(others[item]!), 0.5, 2);
  const shingles = new Set([...common].filter((value) => shared.has(value)));
  const sample = copies.subarray(0, SAMPLE);
  const unvaried = (item: number): Int32Array => shinglesOf(item).filter((value) => common.has(value));
  const isTask = sample.filter((item) => fillsSlot(unvaried(item), shingles)).length > sample.length / 2;
  return isTask && shingles.size > 0 ? { shingles, copies } : undefined;
}

/**
 * Moves what is left of a text without its template to the front, and gives its length. Small changes to the
 * template go with it, or they would outweigh a short task; but they stay if the text has nothing else.
 */
export function removeTemplate(shingles: Int32Array, template: ReadonlySet<number>): number {
  const ranges = ownRanges(shingles, template);
  const hasPassage = ranges.some(isPassage);
  let kept = 0;
  ranges.forEach(([start, end], at) => {
    const around = Math.min(
      start - (ranges[at - 1]?.[1] ?? -Infinity),
      (ranges[at + 1]?.[0] ?? Infinity) - end,
    );
    if (hasPassage && !isPassage([start, end]) && around >= TEMPLATE_SHINGLES) return;
    shingles.copyWithin(kept, start, end);
    kept += end - start;
  });
  return kept;
}

/** Whether most of a text's own wording lies in passages. Scattered changes make one too, but only by chance. */
function fillsSlot(shingles: Int32Array, common: ReadonlySet<number>): boolean {
  const ranges = ownRanges(shingles, common);
  return ranges.reduce((lead, own) => lead + (isPassage(own) ? 1 : -1) * (own[1] - own[0]), 0) > 0;
}

type ShingleRange = [start: number, end: number];

const isPassage = ([start, end]: ShingleRange): boolean => end - start >= SLOT_SHINGLES;

/** The stretches of a text that are not common. */
function ownRanges(shingles: Int32Array, common: ReadonlySet<number>): ShingleRange[] {
  const ranges: ShingleRange[] = [];
  for (let at = 0; at < shingles.length; at++) {
    const start = at;
    while (at < shingles.length && !common.has(shingles[at]!)) at++;
    if (at > start) ranges.push([start, at]);
  }
  return ranges;
}
