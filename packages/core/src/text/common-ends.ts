/**
 * How many UTF-16 units two texts share at their start and at their end, each shortened until `splits`
 * allows a cut there in both texts.
 */
export function commonEnds(
  a: string,
  b: string,
  splits: (text: string, at: number) => boolean,
): { head: number; tail: number } {
  const shorter = Math.min(a.length, b.length);
  let head = 0;
  while (head < shorter && a.charCodeAt(head) === b.charCodeAt(head)) head++;
  let tail = 0;
  while (tail < shorter - head && a.charCodeAt(a.length - 1 - tail) === b.charCodeAt(b.length - 1 - tail))
    tail++;
  while (head > 0 && !(splits(a, head) && splits(b, head))) head--;
  while (tail > 0 && !(splits(a, a.length - tail) && splits(b, b.length - tail))) tail--;
  return { head, tail };
}
