import { PREFIXES, SHORTEST_TOKEN, URL_PASSWORD } from "./forms.js";
import { Unescaped } from "./unescaped.js";

/** The id of an AWS key takes 25 bytes if one of its letters is escaped. */
const SHORTEST_RUN = Math.min(SHORTEST_TOKEN, 25);
/** How far before an AWS key the name that announces it may end. */
const LEAD = 24;
/** The start of an escape, which may hide anything, the ends of those names and OpenAI's mark. */
const CUES = ["u00", "s_key", "skey", "n_token", "ntoken", "T3Bl"];
const ANY = 0xff;
/** So many bytes from the start of a cue are sure to be spelt as the cue is. */
const CUE_BYTES = 7;

/** By the slot of its first three bytes, the fourth byte of a cue in lower case. */
const fourths = new Uint8Array(1 << 15);
let hint: RegExp | undefined;
let wholeCue: RegExp;
let scratch = Buffer.alloc(0);

/**
 * Whether the rules could find a credential in this text. Every export asks it of every byte, so it decodes
 * next to nothing: a token is a long run of bytes without a space or a quote, and few places have one.
 */
export function mayHoldCredential(text: string | Uint8Array): boolean {
  let bytes: Buffer;
  if (typeof text !== "string") bytes = Buffer.from(text.buffer, text.byteOffset, text.length);
  else {
    if (scratch.length < text.length * 3) scratch = Buffer.allocUnsafeSlow(text.length * 3);
    bytes = scratch.subarray(0, scratch.write(text));
  }
  if (!hint) prepare();
  return hasToken(bytes) || hasUrlPassword(bytes) || hasKey(bytes);
}

function isHinted(bytes: Buffer, from: number, to: number): boolean {
  return hint!.test(new Unescaped(bytes.toString("latin1", Math.max(0, from), to)).text);
}

/** `AKIA` starts a token that is too short for the rest, and `PRIVATE KEY` one that has spaces. */
function hasKey(bytes: Buffer): boolean {
  for (let at = bytes.indexOf(0x4b); at >= 0; at = bytes.indexOf(0x4b, at + 1)) {
    const isKey = bytes[at + 1] === 0x45 && bytes[at - 1] === 0x20;
    if ((isKey || (bytes[at + 1] === 0x49 && bytes[at + 2] === 0x41)) && isHinted(bytes, at - 24, at + 24))
      return true;
  }
  return false;
}

function hasUrlPassword(bytes: Buffer): boolean {
  for (let at = bytes.indexOf(0x40); at >= 0; at = bytes.indexOf(0x40, at + 1)) {
    // No host starts so, and each hunk of a diff has four of these.
    if (bytes[at + 1] === 0x40 || bytes[at + 1] === 0x20) continue;
    let start = at - 1;
    while (start > 0 && bytes[start]! > 0x20 && bytes[start] !== 0x2f && at - start < 512) start--;
    if (bytes[start] === 0x2f && isHinted(bytes, start - 20, at + 8)) return true;
  }
  return false;
}

function isInRun(byte: number): boolean {
  return byte > 0x2a && byte < 0x80;
}

/** A hash of the first three of four bytes, whatever their case. */
const slotOf = (word: number): number => Math.imul((word | 0x202020) << 8, 0x9e3779b1) >>> 17;

// Taking `+` from each of four bytes sets a top bit if one is a space, a quote or the like. Most bytes beyond
// ASCII have it set as well.
const PLUS = 0x2b2b2b2b;
const TOPS = 0x80808080 | 0;
/** Every token holds whole one of the windows that stand a stride apart. */
const WINDOW = 12;
const STRIDE = SHORTEST_RUN - WINDOW + 1;

function hasToken(bytes: Buffer): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const last = bytes.length - WINDOW;
  for (let at = 0; (at = nextInRun(view, at, last) | 0) <= last;) {
    let start = at;
    let end = at + WINDOW;
    while (start >= 4 && ((view.getInt32(start - 4, true) - PLUS) & TOPS) === 0) start -= 4;
    while (end <= last + 8 && ((view.getInt32(end, true) - PLUS) & TOPS) === 0) end += 4;
    if (end - start + 6 >= SHORTEST_RUN && runHasCue(bytes, view, start, end)) return true;
    at = end - WINDOW + STRIDE;
  }
  return false;
}

/** The next window that may lie in a run, or a position past `last`. */
function nextInRun(view: DataView, from: number, last: number): number {
  let at = from | 0;
  for (const stop = last | 0; at <= stop; at = (at + STRIDE) | 0) {
    const marks =
      (view.getInt32(at, true) - PLUS) |
      (view.getInt32((at + 4) | 0, true) - PLUS) |
      (view.getInt32((at + 8) | 0, true) - PLUS);
    if ((marks & TOPS) === 0) break;
  }
  return at;
}

function runHasCue(bytes: Buffer, view: DataView, start: number, end: number): boolean {
  while (start > 0 && isInRun(bytes[start - 1]!)) start--;
  while (end < bytes.length && isInRun(bytes[end]!)) end++;
  if (end - start < SHORTEST_RUN) return false;
  if (start >= 6 && bytes[start - 1] === 0x20 && mayEndScheme(view, start - 1)) {
    if (isHinted(bytes, start - 64, start + 200)) return true;
  }
  const last = (end - 6) | 0;
  for (let at = (end - start >= 40 ? Math.max(0, start - LEAD) : start) | 0; at <= last; at++) {
    const word = view.getInt32(at, true);
    const fourth = fourths[slotOf(word)];
    if (fourth === 0 || (fourth !== ANY && fourth !== ((word >>> 24) | 0x20))) continue;
    if (!wholeCue.test(bytes.toString("latin1", at, at + CUE_BYTES))) continue;
    // An image is one long run with a cue every so often, and is read only around them.
    const reach = (word & 0xffffff) === 0x303075 ? 640 : 40;
    if (isHinted(bytes, at - reach, at + 3 * reach)) return true;
    at += reach >> 1;
  }
  return false;
}

/** Whether the four letters before `end` are the last of `bearer`, `token` or `basic`, or one is escaped. */
function mayEndScheme(view: DataView, end: number): boolean {
  for (let at = Math.max(0, end - 9); at <= end - 6; at++)
    if (view.getInt32(at, true) === 0x3030755c) return true;
  const word = view.getInt32(end - 4, true) | 0x20202020;
  return word === 0x72657261 || word === 0x6e656b6f || word === 0x63697361;
}

function prepare(): void {
  const prefixes = [...PREFIXES, "AKIA"].map((prefix) => prefix.replaceAll(".", "\\.")).join("|");
  const announced = `(?:[sS]_?[kK](?:ey|EY)|[nN]_?[tT](?:oken|OKEN))\\W{1,12}[A-Za-z\\d+/]{40}`;
  const header = `(?:earer|EARER|oken|OKEN|asic|ASIC) [\\w+/.~=-]{${SHORTEST_TOKEN}}`;
  hint = new RegExp(
    `(?<![A-Za-z])(?:${prefixes})[\\w+/.=-]{16}|${announced}|${header}|PRIVATE KEY|T3BlbkFJ|hooks\\.slack|${URL_PASSWORD.pattern.source}`,
  );
  const cues = [...PREFIXES, ...CUES];
  wholeCue = new RegExp(`^(?:${cues.map((cue) => cue.slice(0, CUE_BYTES)).join("|")})`, "i");
  for (const cue of cues) {
    const slot = slotOf(Buffer.from(cue).readUIntLE(0, 3));
    const fourth = cue.length > 3 ? cue.charCodeAt(3) | 0x20 : ANY;
    fourths[slot] = fourths[slot] === 0 || fourths[slot] === fourth ? fourth : ANY;
  }
}
