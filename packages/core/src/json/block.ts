// Every JavaScript runtime has these two, but ECMAScript's own types leave them out.
declare const TextEncoder: new () => { encodeInto(text: string, into: Uint8Array): { written: number } };
declare const TextDecoder: new (
  label: string,
  options: { ignoreBOM: boolean },
) => { decode(bytes: Uint8Array): string };

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Bytes that never change once written, with a view that reads four at a time. */
export class Block {
  readonly bytes: Uint8Array;
  readonly view: DataView;

  constructor(bytes: Uint8Array) {
    // A plain array, since `subarray` is slower on a subclass such as Node's Buffer.
    this.bytes = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }
}

export interface Span {
  block: Block;
  start: number;
  end: number;
}

/** A piece of output: text, or bytes that are already UTF-8. */
export type Piece = string | Uint8Array;

// Allocating a typed array costs more than filling a small one, so small values share a block.
const SHARED_BYTES = 1 << 18;
let shared = new Block(new Uint8Array(0));
let used = 0;

/** The pieces one after the other, as UTF-8. */
export function concat(pieces: readonly Piece[]): Span {
  let most = 0;
  for (const piece of pieces) most += typeof piece === "string" ? piece.length * 3 : piece.length;
  if (used + most > shared.bytes.length) {
    shared = new Block(new Uint8Array(Math.max(most, SHARED_BYTES)));
    used = 0;
  }
  const { bytes } = shared;
  const start = used;
  for (const piece of pieces) {
    if (typeof piece !== "string") {
      bytes.set(piece, used);
      used += piece.length;
    } else if (piece.length === 1 && piece < "\x80") bytes[used++] = piece.charCodeAt(0);
    else used += encoder.encodeInto(piece, bytes.subarray(used)).written;
  }
  return { block: shared, start, end: used };
}

const SHORT_BYTES = 32;
const recent = new Array<string>(4096).fill("");

/** The text of valid UTF-8. */
export function decode(bytes: Uint8Array, start: number, end: number): string {
  const length = end - start;
  if (length > SHORT_BYTES) return decoder.decode(bytes.subarray(start, end));
  // Keys and control names repeat in every record, and a call to the decoder costs ten times this look-up.
  let hash = length;
  for (let at = start; at < end; at++) hash = (Math.imul(hash, 31) + bytes[at]!) | 0;
  const slot = hash & (recent.length - 1);
  if (spells(bytes, start, end, recent[slot]!)) return recent[slot]!;
  return (recent[slot] = decoder.decode(bytes.subarray(start, end)));
}

/** Whether the bytes are exactly this ASCII text. Any other text gives false. */
export function spells(bytes: Uint8Array, start: number, end: number, text: string): boolean {
  if (end - start !== text.length) return false;
  for (let at = 0; at < text.length; at++) {
    const byte = bytes[start + at]!;
    if (byte !== text.charCodeAt(at) || byte > 0x7f) return false;
  }
  return true;
}
