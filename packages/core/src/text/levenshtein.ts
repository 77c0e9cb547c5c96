import { InputError } from "../problem.js";
import { reusableInts } from "./reusable-ints.js";

/** Past both of these, an exact distance would take minutes, and a distance is never an estimate. */
const MAX_CELLS = 4e10;
const MAX_DIAGONAL_DISTANCE = 20_000;

/** The exact Levenshtein distance between two sequences of symbols, each from 0 to below `alphabet`. */
export function levenshtein(first: Int32Array, second: Int32Array, alphabet: number): number {
  const [a, b] = first.length <= second.length ? [first, second] : [second, first];
  if (a.length === 0) return b.length;
  const cells = a.length * b.length;
  // Following diagonals costs distance squared. It gives up at a small share of what the full table costs.
  const near = byDiagonals(a, b, cells > MAX_CELLS ? MAX_DIAGONAL_DISTANCE : Math.sqrt(cells) / 40 + 4);
  if (near !== undefined) return near;
  if (cells <= MAX_CELLS) return byBitVectors(a, b, alphabet);
  throw new InputError({
    cause: `texts of length ${a.length} and ${b.length} with over ${MAX_DIAGONAL_DISTANCE} changes are past the limit for an exact distance.`,
    remedy: "Keep the rewritten part under 200,000 characters.",
  });
}

/** Ukkonen's method: how far each diagonal of the table reaches with 0, 1, 2... edits. `a` is the shorter. */
function byDiagonals(a: Int32Array, b: Int32Array, budget: number): number | undefined {
  const most = Math.floor(budget);
  const goal = b.length - a.length;
  if (goal > most) return undefined;
  const zero = most + 1;
  const reach = scratch(2 * most + 3).fill(-2, 0, 2 * most + 3);
  reach[zero] = -1;
  for (let edits = 0; edits <= most; edits++) {
    // A diagonal further from the goal than the edits left cannot matter.
    const low = Math.max(-edits, -a.length, goal - (most - edits));
    const high = Math.min(edits, b.length, goal + (most - edits));
    let left = reach[zero + low - 1]!;
    for (let diagonal = low; diagonal <= high; diagonal++) {
      const here = reach[zero + diagonal]!;
      const end = Math.min(a.length, b.length - diagonal);
      let row = Math.min(Math.max(left, here + 1, reach[zero + diagonal + 1]! + 1), end);
      while (row < end && a[row] === b[row + diagonal]) row++;
      reach[zero + diagonal] = row;
      left = here;
    }
    if (reach[zero + goal] === a.length) return edits;
  }
  return undefined;
}

/** Per symbol, the rows of the upper and of the lower stripe that hold it. All zero between sweeps. */
let rowsOf = new Int32Array(0);

/**
 * Myers' method: 32 rows of the table in one integer, two such stripes at a time. `a` is the shorter.
 * No distance exceeds the length of `b`, and a path through two corners of the table would, so they are skipped.
 */
function byBitVectors(a: Int32Array, b: Int32Array, alphabet: number): number {
  if (rowsOf.length < alphabet * 2) rowsOf = new Int32Array(alphabet * 4);
  // Per column, how the last row so far changes from the column before: bit 0 is up by one, bit 1 down.
  const carries = scratch(b.length).fill(1, 0, b.length);
  const slack = a.length >> 1;
  let distance = 0;
  let reached = 0;
  for (let top = 0; top < a.length; top += 64) {
    const rows = Math.min(64, a.length - top);
    const end = Math.min(b.length, top + rows + slack + b.length - a.length);
    for (let row = 0; row < rows; row++) rowsOf[a[top + row]! * 2 + (row >> 5)]! |= 1 << row;
    distance += end - reached + sweep(b, rowsOf, carries, Math.max(0, top - slack), end, rows);
    reached = end;
    for (let row = 0; row < rows; row++) rowsOf[a[top + row]! * 2 + (row >> 5)] = 0;
  }
  return distance;
}

/**
 * Carries two stripes across the columns, and returns how much the last column grows within them. The step
 * is spelt out twice because the processor then works on both at once, with all of it in registers.
 */
function sweep(
  b: Int32Array,
  rowsOf: Int32Array,
  carries: Int32Array,
  start: number,
  end: number,
  rows: number,
): number {
  let up = -1;
  let down = 0;
  let lowUp = -1;
  let lowDown = 0;
  for (let column = start; column < end; column++) {
    const symbol = b[column]! << 1;
    const carry = carries[column]!;

    let equal = rowsOf[symbol]! | (carry >> 1);
    let same = ((((equal & up) + up) | 0) ^ up) | equal | down;
    const plus = down | ~(same | up);
    const minus = up & same;
    let shifted = (plus << 1) | (carry & 1);
    up = (minus << 1) | (carry >> 1) | ~(same | shifted);
    down = shifted & same;

    equal = rowsOf[symbol | 1]! | (minus >>> 31);
    same = ((((equal & lowUp) + lowUp) | 0) ^ lowUp) | equal | lowDown;
    const lowPlus = lowDown | ~(same | lowUp);
    const lowMinus = lowUp & same;
    shifted = (lowPlus << 1) | (plus >>> 31);
    lowUp = (lowMinus << 1) | (minus >>> 31) | ~(same | shifted);
    lowDown = shifted & same;

    carries[column] = (lowPlus >>> 31) | ((lowMinus >>> 31) << 1);
  }
  let growth = 0;
  for (let row = 0; row < rows; row++) {
    growth += (((row < 32 ? up : lowUp) >>> row) & 1) - (((row < 32 ? down : lowDown) >>> row) & 1);
  }
  return growth;
}

const scratch = reusableInts();
