import type { Json, Piece } from "@tracemend/core";

// `datasets` reads a json column with pandas' own parser and printer, which are not exact: 0.3 comes back as
// 0.30000000000000004, 1e-12 as 0.0, and an integer beyond 64 bits stops the load. These functions do their sums.

const NUMBER = /^(-?)(\d+)(?:\.(\d{1,15})\d*)?(?:e(.+))?$/i;

function parsed(text: string): number {
  const [, sign, whole, fraction = "", exponent = "0"] = NUMBER.exec(text)!;
  const size = Number(whole) + Number(fraction) * Number(`1e-${fraction.length}`);
  return (sign ? -size : size) * Number(`1e${exponent}`);
}

function printed(value: number): string {
  return value.toFixed(10).replace(/\.?0+$/, "");
}

function overflows(text: string): boolean {
  if (text.length < 20) return false;
  const whole = BigInt(/^-?\d+/.exec(text)![0]);
  return whole >= 2n ** 64n || whole < -(2n ** 63n);
}

function drifts(text: string): boolean {
  if (/^-?\d+$/.test(text)) return false;
  const value = Number(text);
  // From here on the printer keeps ten digits in all.
  if (Math.abs(value) >= 1e16) return true;
  return [parsed(text), value].some((read) => !Number.isFinite(read) || !Object.is(parsed(printed(read)), value));
}

function hasNumber(value: Json, test: (text: string) => boolean): boolean {
  switch (value.type) {
    case "number":
      return test(value.toString());
    case "array":
      return value.items().some((item) => hasNumber(item, test));
    case "object":
      return value.members().some((member) => hasNumber(member.value, test));
    default:
      return false;
  }
}

/** Whether the value holds a number at which `load_dataset` gives up on the whole file. */
export function stopsDatasets(value: Json): boolean {
  return hasNumber(value, overflows);
}

/** Whether the value holds a number that `load_dataset` returns as another, or not at all. */
export function isAlteredByDatasets(value: Json): boolean {
  return hasNumber(value, (text) => overflows(text) || drifts(text));
}

const MOST_ROW_BYTES = 1_000_000;

/** Whether a row is one at which pyarrow, which reads for `datasets`, gives up on the whole file. */
export function isTooLongForDatasets(pieces: readonly Piece[]): boolean {
  let size = 0;
  for (const piece of pieces) size += typeof piece === "string" ? piece.length * 7 : piece.length * 4;
  if (size < MOST_ROW_BYTES) return false;
  // What counts is the size once a message is a JSON string inside JSON, escaped to ASCII both times.
  size = 0;
  for (const piece of pieces) {
    const bytes = typeof piece === "string" ? Buffer.from(piece) : piece;
    for (let at = 0; at < bytes.length; at++) size += ESCAPED_SIZE[bytes[at]!]!;
  }
  return size >= MOST_ROW_BYTES;
}

const ESCAPED_SIZE = new Uint8Array(256).fill(1, 0, 0x80).fill(7, 0xc0).fill(14, 0xf0);
ESCAPED_SIZE[0x22] = ESCAPED_SIZE[0x5c] = 2;
ESCAPED_SIZE[0x2f] = 4;
