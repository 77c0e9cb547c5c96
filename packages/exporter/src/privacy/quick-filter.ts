import { PREFIXES, SHORTEST_TOKEN, URL_PASSWORD } from "./forms.js";
import { Unescaped } from "./unescaped.js";

/** How far before an AWS key the name that announces it may end. */
const LEAD = 24;
/** The start of an escape, which may hide anything, and four letters of those names and of OpenAI's mark. */
const CUES = ["u00", "s_ke", "skey", "n_to", "ntok", "T3Bl"];
const ANY = 0xff;

/** By the slot of its first three bytes, the fourth byte of a cue in lower case. */
let cues: Uint8Array | undefined;
let hint: RegExp;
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
  cues ??= prepare();
  return hasToken(bytes, cues) || hasUrlPassword(bytes) || hasKey(bytes);
}

function isHinted(bytes: Buffer, from: number, to: number): boolean {
  return hint.test(new Unescaped(bytes.toString("latin1", Math.max(0, from), to)).text);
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

function hasToken(bytes: Buffer, table: Uint8Array): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  // A bundler makes variables of a module's constants, which this loop would load in every round.
  const WINDOW = 12;
  const STRIDE = (SHORTEST_TOKEN - WINDOW + 1) | 0;
  // Taking `+` from each of four bytes sets a top bit if one is a space, a quote or the like. Most bytes beyond
  // ASCII have it set as well.
  const PLUS = 0x2b2b2b2b;
  const TOPS = 0x80808080 | 0;
  const last = bytes.length - WINDOW;
  // Every token holds one of these windows whole.
  for (let at = 0; at <= last; at += STRIDE) {
    const marks =
      (view.getInt32(at, true) - PLUS) |
      (view.getInt32(at + 4, true) - PLUS) |
      (view.getInt32(at + 8, true) - PLUS);
    if ((marks & TOPS) !== 0) continue;
    let start = at;
    let end = at + WINDOW;
    while (start >= 4 && ((view.getInt32(start - 4, true) - PLUS) & TOPS) === 0) start -= 4;
    while (end <= last + 8 && ((view.getInt32(end, true) - PLUS) & TOPS) === 0) end += 4;
    at = end - WINDOW;
    if (end - start + 6 >= SHORTEST_TOKEN && runHasCue(bytes, view, table, start, end)) return true;
  }
  return false;
}

function runHasCue(bytes: Buffer, view: DataView, table: Uint8Array, start: number, end: number): boolean {
  while (start > 0 && isInRun(bytes[start - 1]!)) start--;
  while (end < bytes.length && isInRun(bytes[end]!)) end++;
  if (end - start < SHORTEST_TOKEN) return false;
  if (start >= 6 && bytes[start - 1] === 0x20 && endsScheme(view.getInt32(start - 5, true) | 0x20202020)) {
    if (isHinted(bytes, start - 8, start + 200)) return true;
  }
  for (let at = end - start >= 40 ? Math.max(0, start - LEAD) : start; at + 6 <= end; at++) {
    const word = view.getInt32(at, true);
    const fourth = table[slotOf(word)];
    if (fourth === 0 || (fourth !== ANY && fourth !== ((word >>> 24) | 0x20))) continue;
    // An image is one long run with a cue every so often, and is read only around them.
    const reach = (word & 0xffffff) === 0x303075 ? 640 : 40;
    if (isHinted(bytes, at - reach, at + 3 * reach)) return true;
    at += reach / 2;
  }
  return false;
}

/** Whether four bytes are the end of `bearer`, `token` or `basic`. */
function endsScheme(word: number): boolean {
  return word === 0x72657261 || word === 0x6e656b6f || word === 0x63697361;
}

function prepare(): Uint8Array {
  const prefixes = [...PREFIXES, "AKIA"].map((prefix) => prefix.replaceAll(".", "\\.")).join("|");
  const announced = `(?:[sS]_?[kK](?:ey|EY)|[nN]_?[tT](?:oken|OKEN))\\W{1,12}[A-Za-z\\d+/]{40}`;
  const header = `(?:earer|EARER|oken|OKEN|asic|ASIC) [\\w+/.~=-]{${SHORTEST_TOKEN}}`;
  hint = new RegExp(
    `(?<![A-Za-z])(?:${prefixes})[\\w+/.=-]{16}|${announced}|${header}|PRIVATE KEY|T3BlbkFJ|hooks\\.slack|${URL_PASSWORD.pattern.source}`,
  );
  const table = new Uint8Array(1 << 15);
  for (const cue of [...PREFIXES, ...CUES]) {
    const slot = slotOf(Buffer.from(cue).readUIntLE(0, 3));
    const fourth = cue.length > 3 ? cue.charCodeAt(3) | 0x20 : ANY;
    table[slot] = table[slot] === 0 || table[slot] === fourth ? fourth : ANY;
  }
  return table;
}
