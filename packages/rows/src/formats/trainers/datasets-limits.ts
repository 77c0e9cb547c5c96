import type { Piece } from "@tracemend/core";

const MOST_ROW_BYTES = 1_000_000;
const UTF8 = new TextEncoder();

/** Whether a row is one at which pyarrow, which reads for `datasets`, gives up on the whole file. */
export function isTooLongForDatasets(pieces: readonly Piece[]): boolean {
  // What counts is the size once a message is a JSON string inside JSON, escaped to ASCII both times. Each piece
  // stands at the most that it could come to until it is measured, and few rows need any measured.
  let size = 0;
  for (const piece of pieces) size += mostOf(piece);
  for (let at = 0; at < pieces.length && size >= MOST_ROW_BYTES; at++)
    size += escapedSize(pieces[at]!) - mostOf(pieces[at]!);
  return size >= MOST_ROW_BYTES;
}

const mostOf = (piece: Piece): number => piece.length * (typeof piece === "string" ? 7 : 4);

/** The rows of a long trace share the pieces of their prompts. */
const measured = new WeakMap<Uint8Array, number>();

function escapedSize(piece: Piece): number {
  if (typeof piece === "string") return measure(UTF8.encode(piece));
  if (!measured.has(piece)) measured.set(piece, measure(piece));
  return measured.get(piece)!;
}

function measure(bytes: Uint8Array): number {
  let size = 0;
  for (let at = 0; at < bytes.length; at++) size += ESCAPED_SIZE[bytes[at]!]!;
  return size;
}

const ESCAPED_SIZE = new Uint8Array(256).fill(1, 0, 0x80).fill(7, 0xc0).fill(14, 0xf0);
ESCAPED_SIZE[0x22] = ESCAPED_SIZE[0x5c] = 2;
ESCAPED_SIZE[0x2f] = 4;
