import { distance as shortDistance } from "fastest-levenshtein";
import { commonEnds } from "./common-ends.js";
import { levenshtein } from "./levenshtein.js";
import { numberCharacters, numberWords } from "./symbols.js";

export interface EditDistance {
  /** Levenshtein distance in Unicode code points. */
  chars: number;
  /** The same over words, which end at white space. Each Han or kana character is a word. */
  words: number;
}

const SURROGATE = /[\ud800-\udfff]/;

/** Exact distances. Throws an `InputError` for two very long texts that have little in common. */
export function editDistance(a: string, b: string): EditDistance {
  return {
    chars: charDistance(
      ...middles(a, b, (text, at) => at === text.length || (text.charCodeAt(at) & 0xfc00) !== 0xdc00),
    ),
    words: levenshtein(
      ...numberWords(...middles(a, b, (text, at) => isBlank(text, at - 1) || isBlank(text, at))),
    ),
  };
}

function middles(a: string, b: string, splits: (text: string, at: number) => boolean): [string, string] {
  const { head, tail } = commonEnds(a, b, splits);
  return [a.slice(head, a.length - tail), b.slice(head, b.length - tail)];
}

function isBlank(text: string, at: number): boolean {
  const code = at >= 0 && at < text.length ? text.charCodeAt(at) : 0x20;
  return code === 0x20 || code === 0x0a;
}

function charDistance(a: string, b: string): number {
  // The library counts UTF-16 units, and is at its best while one text fits a 32-bit word.
  if (Math.min(a.length, b.length) <= 32 && !SURROGATE.test(a) && !SURROGATE.test(b)) {
    return shortDistance(a, b);
  }
  return levenshtein(...numberCharacters(a, b));
}
