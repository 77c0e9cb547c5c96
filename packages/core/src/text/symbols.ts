import { reusableInts } from "./reusable-ints.js";

export const HAN_OR_KANA = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}";

/** Two texts as numbers below a bound, equal where the texts are. They last until the next call. */
export type Symbols = [a: Int32Array, b: Int32Array, alphabet: number];

const symbolMemory = reusableInts();
const tableMemory = reusableInts();

export function numberCharacters(a: string, b: string): Symbols {
  const symbols = symbolMemory(a.length + b.length);
  let count = 0;
  let bits = 0;
  const add = (text: string): Int32Array => {
    const first = count;
    for (let at = 0; at < text.length; at++) {
      const code = text.codePointAt(at)!;
      if (code > 0xffff) at++;
      bits |= symbols[count++] = code;
    }
    return symbols.subarray(first, count);
  };
  return [add(a), add(b), bits + 1];
}

const [PART, SPACE, WHOLE] = [1, 2, 3];
const kinds = new Uint8Array(0x110000);
let wholeWord: RegExp | undefined;

/** Whether a character is part of a word, between words, or a word of its own. */
function kindOf(code: number): number {
  if (kinds[code] !== 0) return kinds[code]!;
  const character = String.fromCodePoint(code);
  const isWord = code > 0x7f && (wholeWord ??= new RegExp(`[${HAN_OR_KANA}]`, "u")).test(character);
  return (kinds[code] = isWord ? WHOLE : /\s/.test(character) ? SPACE : PART);
}

/** A word's number is its slot in a hash table, which spares making a string of each word. */
export function numberWords(a: string, b: string): Symbols {
  const text = `${a} ${b}`;
  const slots = 1 << (32 - Math.clz32(text.length));
  // Per slot, where its word last ends in the text (0 while it is free), and its length.
  const table = tableMemory(slots * 2).fill(0, 0, slots * 2);
  const symbols = symbolMemory(text.length);
  let count = 0;
  let countInA = 0;
  for (let at = 0; at < text.length;) {
    const start = at;
    let hash = 0;
    for (let kind = PART; kind === PART && at < text.length;) {
      const code = text.codePointAt(at)!;
      kind = kindOf(code);
      if (kind === SPACE || (kind === WHOLE && at > start)) break;
      hash = Math.imul(hash ^ code, 0x9e3779b1);
      at += code > 0xffff ? 2 : 1;
    }
    if (at === start) {
      if (at++ === a.length) countInA = count;
      continue;
    }
    let slot = (hash ^ (hash >>> 16)) & (slots - 1);
    while (table[slot * 2] !== 0 && !repeats(text, table[slot * 2]!, table[slot * 2 + 1]!, start, at)) {
      slot = (slot + 1) & (slots - 1);
    }
    table[slot * 2] = at;
    table[slot * 2 + 1] = at - start;
    symbols[count++] = slot;
  }
  return [symbols.subarray(0, countInA), symbols.subarray(countInA, count), slots];
}

function repeats(text: string, knownEnd: number, length: number, start: number, end: number): boolean {
  if (length !== end - start) return false;
  for (let back = 1; back <= length; back++) {
    if (text.charCodeAt(knownEnd - back) !== text.charCodeAt(end - back)) return false;
  }
  return true;
}
