import { InputError } from "../problem.js";
import { byBitVectors } from "./bit-vectors.js";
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

const scratch = reusableInts();
