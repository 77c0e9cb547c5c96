import { concat } from "./block.js";
import type { Json } from "./json.js";

/**
 * Sixteen hex digits that depend on a value's content alone, not on its layout or escapes. They end up in
 * stored ids, so the function must never change. It is no defence against a forged collision.
 */
export function contentId(value: Json): string {
  const pieces = value.canonicalPieces();
  let bytes = value.bytes;
  if (pieces.length > 1) {
    const { block, start, end } = concat(pieces);
    bytes = block.bytes.subarray(start, end);
  }
  const state = Int32Array.of(bytes.length, 0x6a09e667);
  const whole = bytes.length & ~7;
  absorb(state, new DataView(bytes.buffer, bytes.byteOffset, whole));
  // The rest, then zeros enough for the last bytes to reach every digit.
  tail.fill(0).set(bytes.subarray(whole));
  absorb(state, tailView);
  return hexOf([state[0]!, state[1]!]);
}

/** Two 32-bit words as sixteen hex digits. */
export const hexOf = ([high, low]: readonly [number, number]): string => digitsOf(high) + digitsOf(low);

// Halves, because a number beyond 31 bits takes a far slower way to its digits.
const digitsOf = (word: number): string =>
  ((word >>> 16) | 0x10000).toString(16).slice(1) + ((word & 0xffff) | 0x10000).toString(16).slice(1);

/** Sixty-four bits for a short text, to look it up by. Nothing stores them. */
export function textKey(text: string): [number, number] {
  let a = text.length;
  let b = 0x6a09e667;
  // Past the end come zeros, enough for the last character to reach every bit.
  for (let at = 0; at < text.length + 4; at++) {
    const mixed = stir(a ^ (at < text.length ? text.charCodeAt(at) : 0), 0x9e3779b1);
    a = (stir(b, 0x85ebca77) + mixed) | 0;
    b = mixed;
  }
  return [a, b];
}

const tail = new Uint8Array(32);
const tailView = new DataView(tail.buffer);

function absorb(state: Int32Array, view: DataView): void {
  let a = state[0]!;
  let b = state[1]!;
  for (let at = 0, length = view.byteLength; at < length; at += 8) {
    // Each round can be undone, so two texts that differ in one round never have the same state after it.
    const mixed = stir(a ^ view.getInt32(at, true), 0x9e3779b1);
    a = (stir(b ^ view.getInt32(at + 4, true), 0x85ebca77) + mixed) | 0;
    b = mixed;
  }
  state[0] = a;
  state[1] = b;
}

function stir(state: number, prime: number): number {
  const product = Math.imul(state, prime | 0);
  return product ^ (product >>> 15);
}
