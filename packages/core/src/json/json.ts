import { Block, concat, decode, type Piece, type ByteSpan, spells } from "./block.js";
import { checksumOf } from "./checksum.js";
import { stringifyPieces } from "./json-pieces.js";
import { FLAG_BITS, isSpace, MAX_BLOCK_BYTES, pastLimit, scan, SLOTS } from "./scan.js";
import { ESCAPED, JsonSyntaxError, RESPELT, unexpected, WIDE } from "./tokens.js";

export type JsonType = "object" | "array" | "string" | "number" | "boolean" | "null";

/** Keys and indexes that lead from a value to one inside it. */
export type Path = readonly (string | number)[];

/**
 * A JSON value that is still the bytes it was read from, less any layout. They are proven to be valid
 * JSON and UTF-8, and are decoded only on request, so big integers, `1.0` and key order are never at risk.
 */
export class Json {
  private readonly start: number;

  /** @internal */
  constructor(
    private readonly block: Block,
    private readonly tape: Int32Array,
    private readonly at: number,
  ) {
    this.start = tape[at]!;
  }

  /** Reads JSON text. Bytes are not copied, so they must not be changed afterwards. */
  static parse(text: string | Uint8Array): Json {
    if (typeof text === "string") return Json.join([text]);
    return Json.ofSpan({ block: new Block(text), start: 0, end: text.length });
  }

  /** Like `parse`, but undefined for text that is not JSON. */
  static tryParse(text: string): Json | undefined {
    if (!/^\s*[[{"\dtfn-]/.test(text)) return undefined;
    try {
      return Json.parse(text);
    } catch (error) {
      if (error instanceof JsonSyntaxError) return undefined;
      throw error;
    }
  }

  /** @internal Reads the JSON text that the pieces spell together. */
  static join(pieces: readonly Piece[]): Json {
    return Json.ofSpan(concat(pieces));
  }

  /** A JavaScript value as JSON. It may hold bigints, and `Json` values, whose bytes are kept. */
  static from(value: unknown): Json {
    if (typeof value === "string") return Json.join([JSON.stringify(value)]);
    return value instanceof Json ? value : Json.join(jsonPieces(value));
  }

  /** @internal */
  static ofSpan({ block, start, end }: ByteSpan): Json {
    const { bytes } = block;
    try {
      if (end > MAX_BLOCK_BYTES) throw pastLimit(MAX_BLOCK_BYTES, `${MAX_BLOCK_BYTES / 2 ** 30} GB`);
      const hasBom = end - start >= 3 && block.view.getUint16(start) === 0xefbb && bytes[start + 2] === 0xbf;
      const indexed = scan(block, hasBom ? start + 3 : start, end);
      if (!indexed) throw new JsonSyntaxError(end, "the text ends before the value does");
      for (let at = indexed.end; at < end; at++) {
        if (!isSpace(bytes[at]!)) throw unexpected(bytes, at, "nothing more");
      }
      return new Json(indexed.block, indexed.tape, indexed.at);
    } catch (error) {
      throw error instanceof JsonSyntaxError ? error.shifted(-start) : error;
    }
  }

  /** @internal The values with commas between them, added to `pieces`. Neighbours in one array come out as one piece. */
  static commaSeparated(values: readonly (Json | readonly Piece[])[], pieces: Piece[] = []): Piece[] {
    for (let index = 0; index < values.length; index++) {
      const first = values[index]!;
      if (index > 0) pieces.push(",");
      if (!(first instanceof Json)) {
        for (let at = 0; at < first.length; at++) pieces.push(first[at]!);
        continue;
      }
      let last = first;
      for (; index + 1 < values.length; index++) {
        const next = values[index + 1];
        if (!(next instanceof Json && next.follows(last))) break;
        last = next;
      }
      pieces.push(first.block.bytes.subarray(first.start, last.end));
    }
    return pieces;
  }

  get type(): JsonType {
    switch (this.block.bytes[this.start]) {
      case 0x22:
        return "string";
      case 0x7b:
        return "object";
      case 0x5b:
        return "array";
      case 0x6e:
        return "null";
      case 0x74:
      case 0x66:
        return "boolean";
      default:
        return "number";
    }
  }

  get bytes(): Uint8Array {
    return this.block.bytes.subarray(this.start, this.end);
  }

  /** The text of a string; undefined for any other type. */
  get string(): string | undefined {
    return this.block.bytes[this.start] === 0x22 ? this.stringAt(this.at) : undefined;
  }

  /** A string's text or a number's digits, as ids come in both; undefined for any other type. */
  get id(): string | undefined {
    return this.type === "number" ? this.toString() : this.string;
  }

  get isTrue(): boolean {
    return this.block.bytes[this.start] === 0x74;
  }

  /** @internal */
  get isEmptyString(): boolean {
    return this.end - this.start === 2 && this.block.bytes[this.start] === 0x22;
  }

  /**
   * @internal Whether the string has a `\u` or `\/` escape. Two strings without one are equal only if their bytes are.
   */
  get isRespelt(): boolean {
    return (this.tape[this.at + 2]! & RESPELT) !== 0;
  }

  /** @internal The number of an object's members or an array's items. */
  get size(): number {
    return this.count() >> (this.block.bytes[this.start] === 0x7b ? 1 : 0);
  }

  /** This value, or undefined for `null`. */
  get present(): Json | undefined {
    return this.block.bytes[this.start] === 0x6e ? undefined : this;
  }

  /** An object's member or an array's item. Of a repeated key the last counts, as in `JSON.parse`. */
  get(key: string | number): Json | undefined {
    const { tape, block } = this;
    const stop = this.after(this.at);
    if (typeof key === "number") {
      if (block.bytes[this.start] !== 0x5b || key < 0) return undefined;
      let at = this.at + SLOTS;
      for (let skipped = 0; skipped < key && at < stop; skipped++) at = this.after(at);
      return at < stop ? new Json(block, tape, at) : undefined;
    }
    const { bytes } = block;
    if (bytes[this.start] !== 0x7b) return undefined;
    let found = -1;
    const quotedLength = (key.length + 2) | 0;
    for (let at = (this.at + SLOTS) | 0; at < stop;) {
      const start = tape[at]!;
      const end = tape[(at + 1) | 0]!;
      // In a plain key, bytes and characters line up, and the length alone rules out most.
      const isKey =
        (tape[(at + 2) | 0]! & (ESCAPED | WIDE)) === 0
          ? ((end - start) | 0) === quotedLength && spells(bytes, start + 1, end - 1, key)
          : this.stringAt(at) === key;
      at = (at + SLOTS) | 0;
      if (isKey) found = at;
      at = (at + (tape[(at + 2) | 0]! >> FLAG_BITS)) | 0;
    }
    return found < 0 ? undefined : new Json(block, tape, found);
  }

  /** The value at the end of a path. */
  dig(...path: Path): Json | undefined {
    return path.reduce<Json | undefined>((value, key) => value?.get(key), this);
  }

  /** An array's items; none for any other type. */
  items(): Json[] {
    if (this.block.bytes[this.start] !== 0x5b) return [];
    const items = new Array<Json>(this.count());
    for (let index = 0, at = this.at + SLOTS; index < items.length; index++, at = this.after(at)) {
      items[index] = new Json(this.block, this.tape, at);
    }
    return items;
  }

  /** An object's members in order, each with its key as it was spelt; none for any other type. */
  members(): { name: string; key: Json; value: Json }[] {
    return this.mapMembers((name, value) => ({
      name,
      key: new Json(this.block, this.tape, value.at - SLOTS),
      value,
    }));
  }

  /** Maps an object's members in order; none for any other type. */
  mapMembers<Result>(map: (name: string, value: Json) => Result): Result[] {
    if (this.block.bytes[this.start] !== 0x7b) return [];
    const results = new Array<Result>(this.count() >> 1);
    for (let index = 0, at = this.at + SLOTS; index < results.length; index++, at = this.after(at + SLOTS)) {
      results[index] = map(this.stringAt(at), new Json(this.block, this.tape, at + SLOTS));
    }
    return results;
  }

  keys(): string[] {
    return this.mapMembers((name) => name);
  }

  /** Whether both are spelt alike, which proves them equal without decoding either. */
  sameBytes(other: Json): boolean {
    if (this.end - this.start !== other.end - other.start) return false;
    const a = this.block.view;
    const b = other.block.view;
    const end = this.end | 0;
    let mine = this.start | 0;
    let theirs = other.start | 0;
    for (; ((mine + 8) | 0) <= end; mine = (mine + 8) | 0, theirs = (theirs + 8) | 0) {
      const low = a.getInt32(mine, true) ^ b.getInt32(theirs, true);
      const high = a.getInt32((mine + 4) | 0, true) ^ b.getInt32((theirs + 4) | 0, true);
      if ((low | high) !== 0) return false;
    }
    while (mine < end) if (a.getUint8(mine++) !== b.getUint8(theirs++)) return false;
    return true;
  }

  /** @internal Thirty-two bits of a short value's content. It copies nothing, so it is cheaper than a CRC. */
  checksum(seed: number): number {
    const { block, start, end } = this;
    if (block.bytes[start] === 0x22 && !this.isRespelt) return checksumOf(block.view, start, end, seed);
    const canonical = concat(this.canonicalPieces());
    return checksumOf(canonical.block.view, canonical.start, canonical.end, seed);
  }

  /** @internal The bytes with every string spelt as `JSON.stringify` spells it, so that `"\u00e9"` and `"é"` agree. */
  canonicalPieces(): Piece[] {
    const { tape, block } = this;
    const pieces: Piece[] = [];
    let from = this.start;
    for (let at = this.at, stop = this.after(at); at < stop; at += SLOTS) {
      if ((tape[at + 2]! & RESPELT) === 0) continue;
      pieces.push(block.bytes.subarray(from, tape[at]), JSON.stringify(this.stringAt(at)));
      from = tape[at + 1]!;
    }
    pieces.push(block.bytes.subarray(from, this.end));
    return pieces;
  }

  /** @internal The bytes with `after[n]` in place of `before[n]`. Undefined unless those lie inside, in order. */
  replacing(before: readonly Json[], after: readonly Json[]): Piece[] | undefined {
    const { block, end } = this;
    const pieces: Piece[] = [];
    let from = this.start;
    for (let index = 0; index < before.length; index++) {
      const old = before[index]!;
      if (old === after[index]) continue;
      if (old.block !== block || old.start < from || old.end > end) return undefined;
      pieces.push(block.bytes.subarray(from, old.start), after[index]!.bytes);
      from = old.end;
    }
    pieces.push(block.bytes.subarray(from, end));
    return pieces;
  }

  /** The JSON text, on one line. */
  toString(): string {
    return decode(this.block.bytes, this.start, this.end);
  }

  /** The JavaScript value, in which big integers are rounded. */
  toJSON(): unknown {
    return JSON.parse(this.toString());
  }

  private get end(): number {
    return this.tape[this.at + 1]!;
  }

  private after(at: number): number {
    return at + (this.tape[at + 2]! >> FLAG_BITS);
  }

  /** How many values and keys it holds directly. Most hold one or two, and a growing array starts at 17. */
  private count(): number {
    let count = 0;
    for (let at = this.at + SLOTS, stop = this.after(this.at); at < stop; at = this.after(at)) count++;
    return count;
  }

  private follows(other: Json): boolean {
    return this.block === other.block && this.start === other.end + 1 && this.block.bytes[other.end] === 0x2c;
  }

  private stringAt(at: number): string {
    const { tape, block } = this;
    if ((tape[at + 2]! & ESCAPED) === 0) return decode(block.bytes, tape[at]! + 1, tape[at + 1]! - 1);
    return JSON.parse(decode(block.bytes, tape[at]!, tape[at + 1]!)) as string;
  }
}

/** JSON as callers have it: text, bytes, a `Json`, or a JavaScript object. */
export type JsonInput = string | Uint8Array | Json | object;

export function toJson(input: JsonInput): Json {
  return typeof input === "string" || input instanceof Uint8Array ? Json.parse(input) : Json.from(input);
}

/** A value as pieces of JSON text. It may hold bigints, and `Json` values, whose bytes are kept. */
export function jsonPieces(value: unknown): Piece[] {
  return stringifyPieces(value, isSpelt);
}

/** One or more values that are spelt once, and can then stand together in any list that `jsonPieces` is given. */
export class JsonItems {
  readonly bytes: Uint8Array;

  constructor(items: readonly unknown[]) {
    this.bytes = Json.from(items).bytes.subarray(1, -1);
  }
}

const isSpelt = (item: object): item is Json | JsonItems => item instanceof Json || item instanceof JsonItems;
