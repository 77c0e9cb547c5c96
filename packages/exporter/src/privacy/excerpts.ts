import { type Find, merged } from "./form.js";
import { Unescaped } from "./unescaped.js";

// A secret is a tiny part of its record, and to decode a record costs several times its export. So the rules
// read only excerpts, around the places that a search of the bytes points to.

/** How many characters on either side of a place a rule needs in order to match there. */
export interface Reach {
  before: number;
  after: number;
  /** A value of any length may start within `after`, and ends at the next double quote at the latest. */
  toQuote?: boolean;
}

/**
 * How many characters at the end of an excerpt are only context. A private key is the find that looks furthest
 * ahead, for its next line.
 */
const CONTEXT = 192;

/**
 * What `find` finds at these places of UTF-8, in order and with offsets in bytes. It is given unescaped text, and
 * comes to what it would find there in the whole text.
 */
export function findNear(
  bytes: Buffer,
  places: readonly number[],
  reach: Reach,
  find: (text: string) => Find[],
): Find[] {
  const finds: Find[] = [];
  let covered = -1;
  for (const place of places.toSorted((a, b) => a - b)) {
    // An excerpt is too short where escapes take up many of its bytes, or where a secret is long.
    for (let bytesPerCharacter = 1.25; covered < place; bytesPerCharacter *= 2) {
      const [before, after] = [reach.before, reach.after + CONTEXT].map((n) =>
        Math.ceil(n * bytesPerCharacter),
      );
      const read = readExcerpt(new Excerpt(bytes, place - before!, place + after!), place, reach, find);
      if (!read) continue;
      for (const found of read.finds) finds.push(found);
      covered = read.covered;
    }
  }
  return merged(finds);
}

const SPACE = 0x20;

/** Like `findNear`, for a rule that never looks across a space. Its excerpts are far shorter. */
export function findInWords(
  bytes: Buffer,
  places: readonly number[],
  find: (text: string) => Find[],
): Find[] {
  let end = 0;
  return places
    .toSorted((a, b) => a - b)
    .flatMap((place) => {
      if (place < end) return [];
      const space = bytes.indexOf(SPACE, place);
      end = space < 0 ? bytes.length : space;
      const word = new Excerpt(bytes, bytes.lastIndexOf(SPACE, place), end);
      return find(word.text).map((found) => word.placed(found));
    });
}

/** The finds at all places from `place` to `covered`. Undefined if the excerpt is too short to tell. */
function readExcerpt(
  excerpt: Excerpt,
  place: number,
  { before, after, toQuote }: Reach,
  find: (text: string) => Find[],
): { finds: Find[]; covered: number } | undefined {
  const { text, isFirst, isLast } = excerpt;
  if (!isFirst && excerpt.offsetOf(before) > place) return undefined;
  const edge = isLast ? text.length : text.length - CONTEXT;
  const stop = toQuote && !isLast ? text.lastIndexOf('"', edge) : edge;
  if (!isLast && stop < after) return undefined;
  const covered = isLast ? Infinity : excerpt.offsetOf(stop - after);
  if (covered < place) return undefined;
  const finds = merged(find(text)).filter(({ start, continues }) => start < stop || continues);
  if (finds.some(({ end }) => end > edge)) return undefined;
  return { finds: finds.map((found) => excerpt.placed(found)).filter(({ end }) => end > place), covered };
}

/** A stretch of UTF-8, widened to whole characters and unescaped. */
class Excerpt {
  readonly text: string;
  readonly isFirst: boolean;
  readonly isLast: boolean;
  private readonly view: Unescaped;
  private readonly start: number;
  /** The last position that was asked for. Counting on from there keeps many finds in one excerpt cheap. */
  private last = { index: 0, bytes: 0 };

  constructor(bytes: Buffer, from: number, to: number) {
    let [start, end] = [Math.max(from, 0), Math.min(to, bytes.length)];
    while (start > 0 && continuesCharacter(bytes[start]!)) start--;
    while (end < bytes.length && continuesCharacter(bytes[end]!)) end++;
    this.view = new Unescaped(bytes.toString("utf8", start, end));
    this.text = this.view.text;
    this.start = start;
    this.isFirst = start === 0;
    this.isLast = end === bytes.length;
  }

  /** A find in `text`, with its offsets in all the bytes. */
  placed(found: Find): Find {
    return { ...found, start: this.offsetOf(found.start), end: this.offsetOf(found.end) };
  }

  /** Where a position of `text` is in all the bytes. */
  offsetOf(position: number): number {
    const index = this.view.rawIndex(position);
    const from = index < this.last.index ? { index: 0, bytes: 0 } : this.last;
    const { raw } = this.view;
    // Half of a surrogate pair has no length in UTF-8.
    const whole = raw.codePointAt(index - 1)! > 0xffff ? index + 1 : index;
    this.last = { index: whole, bytes: from.bytes + Buffer.byteLength(raw.slice(from.index, whole)) };
    return this.start + this.last.bytes;
  }
}

const continuesCharacter = (byte: number): boolean => (byte & 0xc0) === 0x80;

/** Each offset at which this ASCII text stands. */
export function placesOf(bytes: Buffer, text: string): number[] {
  const places: number[] = [];
  for (let at = -1; (at = bytes.indexOf(text, at + 1, "latin1")) >= 0;) places.push(at);
  return places;
}
