import { distance as shortDistance } from "fastest-levenshtein";
import { commonEnds } from "./common-ends.js";
import { levenshtein } from "./levenshtein.js";

export interface EditDistance {
  /** Levenshtein distance in Unicode code points. */
  chars: number;
  /** The same over words, which end at white space. Each Han or kana character is a word. */
  words: number;
}

export const HAN_OR_KANA = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}";
const WORD = new RegExp(`[${HAN_OR_KANA}]|[^\\s${HAN_OR_KANA}]+`, "gu");
const SURROGATE = /[\ud800-\udfff]/;

/** Exact distances. Throws an `InputError` for two very long texts that have little in common. */
export function editDistance(a: string, b: string): EditDistance {
  return {
    chars: charDistance(...middles(a, b, (text, at) => (text.charCodeAt(at) & 0xfc00) !== 0xdc00)),
    words: wordDistance(...middles(a, b, (text, at) => isBlank(text, at - 1) || isBlank(text, at))),
  };
}

function middles(a: string, b: string, splits: (text: string, at: number) => boolean): [string, string] {
  const { head, tail } = commonEnds(a, b, splits);
  return [a.slice(head, a.length - tail), b.slice(head, b.length - tail)];
}

function isBlank(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  return code === 0x20 || code === 0x0a;
}

function charDistance(a: string, b: string): number {
  // The library counts UTF-16 units, and is at its best while one text fits a 32-bit word.
  if (Math.min(a.length, b.length) <= 32 && !SURROGATE.test(a) && !SURROGATE.test(b)) {
    return shortDistance(a, b);
  }
  const numbers = new Map<number, number>();
  const symbols = (text: string): Int32Array => {
    const result = new Int32Array(text.length);
    let length = 0;
    for (let at = 0; at < text.length; at++) {
      const code = text.codePointAt(at)!;
      if (code > 0xffff) at++;
      result[length++] = code < 128 ? code : 128 + numberOf(code, numbers);
    }
    return result.subarray(0, length);
  };
  return levenshtein(symbols(a), symbols(b), 128 + numbers.size);
}

function wordDistance(a: string, b: string): number {
  const numbers = new Map<string, number>();
  const symbols = (text: string): Int32Array =>
    new Int32Array((text.match(WORD) ?? []).map((word) => numberOf(word, numbers)));
  return levenshtein(symbols(a), symbols(b), numbers.size);
}

function numberOf<Key>(key: Key, numbers: Map<Key, number>): number {
  let number = numbers.get(key);
  if (number === undefined) numbers.set(key, (number = numbers.size));
  return number;
}
