import { remembered } from "@tracemend/core";

/** An escape at any depth of JSON inside strings, a terminal's colour code, or the `=` of an encoded URL. */
const ESCAPE =
  // eslint-disable-next-line no-control-regex
  /(?:\\+(?:u001[bB]|x1[bB]|033)|[\0-\x1f\x7f-\x9f])\[[\d;]{0,20}[mK]|\\+(?:u[\da-fA-F]{4}|[nrtbf/"])?|%3[dD]/g;

const SPACES: Record<string, string> = { n: "\n", r: "\n", t: " ", b: " ", f: " " };

/**
 * A text as the rules should see it, with the way back to its own spelling. No span of `text` ends inside an
 * escape, so one that holds no quote can be replaced without harm to JSON at any depth.
 */
export class Unescaped {
  readonly text: string;
  /** Where each escape stands in `text`, and by how much `raw` is longer after it. */
  private readonly places: number[] = [];
  private readonly shifts: number[] = [];

  constructor(readonly raw: string) {
    let [decoded, from, shift] = ["", 0, 0];
    // A callback for each escape, as `replace` would make, takes twice as long.
    for (let match; (match = ESCAPE.exec(raw));) {
      decoded += raw.slice(from, match.index) + meaningOf(match[0]);
      from = ESCAPE.lastIndex;
      this.places.push(match.index - shift);
      this.shifts.push((shift += match[0].length - 1));
    }
    decoded += raw.slice(from);
    // Rules want no letter before a key, and Chinese or Japanese puts no space there.
    this.text = decoded.replace(/[\u2e80-\uffff]/g, "\u2400");
  }

  /** The position in `raw` of a position in `text`. */
  rawIndex(index: number): number {
    let [low, high] = [0, this.places.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.places[middle]! < index) low = middle + 1;
      else high = middle;
    }
    return index + (this.shifts[low - 1] ?? 0);
  }
}

function meaningOf(escape: string): string {
  if (escape.startsWith("%")) return "=";
  if (escape.includes("[")) return " ";
  if (escape.at(-5) === "u") return String.fromCharCode(parseInt(escape.slice(-4), 16));
  return SPACES[escape.at(-1)!] ?? escape.at(-1)!;
}

/** The character of the `\u00XX` escape that starts at this byte. */
export function escapedAt(bytes: Buffer, at: number): string {
  return String.fromCharCode(parseInt(bytes.toString("latin1", at + 4, at + 6), 16));
}

/** How many characters at the edge of a window may be wrong, because the edge splits an escape. */
const MARGIN = 8;

/** Up to `length` characters from `at` on, unescaped as the rules see them. */
export function textAfter(bytes: Buffer, at: number, length: number): string {
  for (let size = length + 3 * MARGIN; ; size *= 2) {
    const text = unescaped(bytes.toString("utf8", at, at + size));
    if (text.length >= length + MARGIN || at + size >= bytes.length) return text.slice(0, length);
  }
}

export function textBefore(bytes: Buffer, at: number, length: number): string {
  if (length === 0) return "";
  for (let size = length + 3 * MARGIN; ; size *= 2) {
    const text = unescaped(bytes.toString("utf8", Math.max(0, at - size), at));
    if (text.length >= length + MARGIN || size >= at) return text.slice(-length);
  }
}

/** Most cues stand in a system prompt or a tool list, which every trace of a file repeats. */
const unescaped = remembered((raw) => new Unescaped(raw).text);
