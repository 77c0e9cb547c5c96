import { closest, distance } from "fastest-levenshtein";

/** The known name that `name` is probably a misspelling of; undefined if none is near. */
export function nearestName(name: string, known: readonly string[]): string | undefined {
  const bare = (text: string): string => text.toLowerCase().replace(/[-_ ]/g, "");
  const [typed, candidates] = [bare(name), known.map(bare)];
  if (candidates.length === 0) return undefined;
  const nearest = closest(typed, candidates);
  if (distance(typed, nearest) <= Math.max(1, nearest.length / 4)) return known[candidates.indexOf(nearest)];
  return known.find((_, index) => typed.length >= 8 && candidates[index]!.includes(typed));
}
