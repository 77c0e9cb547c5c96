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
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let a = bytes.length;
  let b = 0x6a09e667;
  let at = 0;
  for (; at + 4 <= bytes.length; at += 4) {
    const word = view.getInt32(at, true);
    a = stir(a ^ word, 0x9e3779b1);
    b = stir(b + word, 0x85ebca77);
  }
  for (; at < bytes.length + 2; at++) {
    a = stir(a ^ b ^ (bytes[at] ?? 0), 0x9e3779b1);
    b = stir(b + a, 0x85ebca77);
  }
  return [a, b].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}

function stir(state: number, prime: number): number {
  const product = Math.imul(state, prime);
  return product ^ (product >>> 15);
}
