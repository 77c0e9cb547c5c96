import { reusableInts } from "./reusable-ints.js";

export const HAN_OR_KANA = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}";

/** Two texts as numbers below a bound, equal where the texts are. They last until the next call. */
export type Symbols = [a: Int32Array, b: Int32Array, alphabet: number];

const characterMemory = reusableInts();
const wordMemory = reusableInts();
const tableMemory = reusableInts();

/** The code points of two texts: those of `a` up to `split`, a space, and those of `b`. */
export interface Characters {
  codes: Int32Array;
  split: number;
  length: number;
  alphabet: number;
}

export function charactersOf(a: string, b: string): Characters {
  const characters = { codes: characterMemory(a.length + b.length + 1), split: 0, length: 0, alphabet: 0 };
  addCharacters(a, characters);
  characters.split = characters.length;
  characters.codes[characters.length++] = 0x20;
  addCharacters(b, characters);
  return characters;
}

function addCharacters(text: string, characters: Characters): void {
  const { codes } = characters;
  let { length } = characters;
  let bits = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.codePointAt(at)!;
    at += code > 0xffff ? 1 : 0;
    bits |= codes[length++] = code;
  }
  characters.length = length;
  characters.alphabet = Math.max(characters.alphabet, bits + 1);
}

const [PART, SPACE, WHOLE] = [1, 2, 3];
/** Whether a character is part of a word, between words, or a word of its own; 0 until that is asked. */
const kinds = new Uint8Array(0x110000);
let wholeWord: RegExp | undefined;

function kindOf(code: number): number {
  const character = String.fromCodePoint(code);
  const isWord = code >= 0x2e80 && (wholeWord ??= new RegExp(`[${HAN_OR_KANA}]`, "u")).test(character);
  return (kinds[code] = isWord ? WHOLE : /\s/.test(character) ? SPACE : PART);
}

/** Words are numbered through a hash table of their own, which spares making a string of each. */
export function numberWords({ codes, split, length }: Characters): Symbols {
  const slots = 1 << (32 - Math.clz32(length));
  // Per slot, the number of its word plus one. Per word, from `slots` on, where it first starts and its length.
  const table = tableMemory(slots + 2 * length).fill(0, 0, slots);
  const symbols = wordMemory(length);
  let count = 0;
  let countInA = 0;
  let alphabet = 0;
  for (let at = 0; at < length;) {
    const start = at;
    let hash = codes[at++]!;
    const kind = kinds[hash] || kindOf(hash);
    if (start === split) countInA = count;
    if (kind === SPACE) continue;
    for (; kind === PART && at < length; at++) {
      const code = codes[at]!;
      if ((code <= 0x20 || code > 0x7f) && (kinds[code] || kindOf(code)) !== PART) break;
      hash = (Math.imul(hash, 0x01000193) + code) | 0;
    }
    let slot = Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) >>> Math.clz32(slots - 1);
    let word = table[slot]! - 1;
    while (word >= 0 && !repeats(codes, table[slots + 2 * word]!, table[slots + 2 * word + 1]!, start, at))
      word = table[(slot = (slot + 1) & (slots - 1))]! - 1;
    if (word < 0) {
      table[slot] = (word = alphabet++) + 1;
      table[slots + 2 * word] = start;
      table[slots + 2 * word + 1] = at - start;
    }
    symbols[count++] = word;
  }
  return [symbols.subarray(0, countInA), symbols.subarray(countInA, count), alphabet];
}

function repeats(codes: Int32Array, known: number, length: number, start: number, end: number): boolean {
  if (length !== end - start) return false;
  for (let at = 0; at < length; at++) if (codes[known + at] !== codes[start + at]) return false;
  return true;
}
