import { Block } from "./block.js";
import { Json } from "./json.js";
import { FLAG_BITS, move } from "./scan.js";

/** Values with their index, in two buffers of their own that can be handed to another thread. */
export interface PackedJson {
  bytes: Uint8Array<ArrayBuffer>;
  tape: Int32Array<ArrayBuffer>;
}

export function packJson(values: readonly Json[]): PackedJson {
  const parts = values.map((value) => ({ bytes: value.bytes, tape: value.index }));
  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.bytes.length, 0));
  const tape = new Int32Array(parts.reduce((sum, part) => sum + part.tape.length, 0));
  let [start, at] = [0, 0];
  for (const part of parts) {
    bytes.set(part.bytes, start);
    tape.set(part.tape, at);
    move(tape, at, (at += part.tape.length), start - part.tape[0]!);
    start += part.bytes.length;
  }
  return { bytes, tape };
}

/** The values again, with no second scan. */
export function unpackJson({ bytes, tape }: PackedJson): Json[] {
  const block = new Block(bytes);
  const values: Json[] = [];
  for (let at = 0; at < tape.length; at += tape[at + 2]! >> FLAG_BITS) values.push(new Json(block, tape, at));
  return values;
}
