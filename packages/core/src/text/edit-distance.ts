import { distance as shortDistance } from "fastest-levenshtein";
import { commonEnds } from "./common-ends.js";
import { levenshtein } from "./levenshtein.js";
import { type Characters, charactersOf, numberWords } from "./symbols.js";

export interface EditDistance {
  /** Levenshtein distance in Unicode code points. */
  chars: number;
  /** The same over words, which end at white space. Each Han or kana character is a word. */
  words: number;
}

/** Exact distances. Throws an `InputError` for two very long texts that have little in common. */
export function editDistance(a: string, b: string): EditDistance {
  const { head, tail } = commonEnds(a, b, isAtBlank);
  const characters = charactersOf(a.slice(head, a.length - tail), b.slice(head, b.length - tail));
  const chars = charDistance(characters, a, b, head);
  const [first, second, alphabet] = numberWords(characters);
  return { chars, words: levenshtein(first, second, alphabet) };
}

function isAtBlank(text: string, at: number): boolean {
  return isBlank(text, at - 1) || isBlank(text, at);
}

function isBlank(text: string, at: number): boolean {
  const code = at >= 0 && at < text.length ? text.charCodeAt(at) : 0x20;
  return code === 0x20 || code === 0x0a;
}

/** `characters` are those of `a` and `b` from `from` on. They hold whole words, whose ends may agree too. */
function charDistance(
  { codes, split, length, alphabet }: Characters,
  a: string,
  b: string,
  from: number,
): number {
  const shorter = Math.min(split, length - split - 1);
  let head = 0;
  while (head < shorter && codes[head] === codes[split + 1 + head]) head++;
  let tail = 0;
  while (tail < shorter - head && codes[split - 1 - tail] === codes[length - 1 - tail]) tail++;
  // The library counts UTF-16 units, and is at its best while one text fits a 32-bit word.
  if (shorter - head - tail <= 32 && alphabet <= 0x10000) {
    const start = from + head;
    return shortDistance(
      a.slice(start, from + split - tail),
      b.slice(start, from + length - split - 1 - tail),
    );
  }
  return levenshtein(
    codes.subarray(head, split - tail),
    codes.subarray(split + 1 + head, length - tail),
    alphabet,
  );
}
