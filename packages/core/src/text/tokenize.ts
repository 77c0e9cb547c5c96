import { HAN_OR_KANA } from "./symbols.js";

const WORD_START = new RegExp(`^(?![${HAN_OR_KANA}])[\\p{L}\\p{N}]`, "u");
const WINDOW = 128;
let segmenter: Intl.Segmenter | undefined;

/** Whether two ASCII characters meet at `at`. No grapheme but CRLF spans such a place. */
export function isAsciiBoundary(text: string, at: number): boolean {
  const before = text.charCodeAt(at - 1);
  const after = at < text.length ? text.charCodeAt(at) : 0;
  return before < 0x80 && after < 0x80 && !(before === 0x0d && after === 0x0a);
}

/** The text as the characters that a reader sees. */
export function graphemes(text: string): string[] {
  const found: string[] = [];
  for (let at = 0, size = WINDOW; at < text.length;) {
    if (isAsciiBoundary(text, at + 1)) {
      found.push(text[at++]!);
      continue;
    }
    // The segmenter is slow, and quadratic on long text, so it sees only a window of what needs it.
    let end = at + 2;
    while (end < text.length && end < at + size && !isAsciiBoundary(text, end)) end++;
    if ((text.charCodeAt(end) & 0xfc00) === 0xdc00) end++;
    segmenter ??= new Intl.Segmenter("en", { granularity: "grapheme" });
    const parts = Array.from(segmenter.segment(text.slice(at, end)), ({ segment }) => segment);
    // The last one may go on past the window.
    if (end < text.length && !isAsciiBoundary(text, end)) parts.pop();
    size = parts.length === 0 ? size * 2 : WINDOW;
    for (const part of parts) {
      found.push(part);
      at += part.length;
    }
  }
  return found;
}

/** Runs of letters and digits, runs of spaces and tabs, and every other grapheme alone. */
export function words(text: string): string[] {
  const found: string[] = [];
  let last = "other";
  for (const grapheme of graphemes(text)) {
    const kind =
      grapheme === " " || grapheme === "\t" ? "space" : WORD_START.test(grapheme) ? "word" : "other";
    if (kind === last && kind !== "other") found[found.length - 1] += grapheme;
    else found.push(grapheme);
    last = kind;
  }
  return found;
}

/** Each line with its line end. */
export function lines(text: string): string[] {
  return text.match(/[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+/g) ?? [];
}
