import { diffArrays } from "diff";
import { wordsIn } from "./particulars.js";

export interface Phrase {
  from: string;
  to: string;
}

const TOKENS = /[\p{L}\p{N}_]+|\s+|[^]/gu;
const isWord = (token: string): boolean => /^[\p{L}\p{N}_]/u.test(token);

/** An edit with more than this is a rewrite, whose pieces mean nothing on their own. */
const [MOST_PHRASES, MOST_CHANGED_TOKENS] = [3, 80];
/** Changes with no more than this many tokens between them, such as a space, a word and a space, are one phrase. */
const LONGEST_GAP = 3;

/** A changed stretch, as token positions before and after. */
interface Span {
  start: number;
  end: number;
  newStart: number;
  newEnd: number;
}

/** The phrases that an edit replaced. None if it rewrote the text. */
export function phrasesBetween(before: string, after: string): Phrase[] {
  const [old, fresh] = [before.match(TOKENS) ?? [], after.match(TOKENS) ?? []];
  const spans = changedSpans(old, fresh);
  if (spans.length > MOST_PHRASES) return [];
  const changed = spans.reduce((sum, { start, end }) => sum + end - start, 0);
  if (changed > old.length / 2) return [];
  const touched = spans.flatMap(({ start, end, newStart, newEnd }) => [
    ...old.slice(start, end),
    ...fresh.slice(newStart, newEnd),
  ]);
  // A number that was changed is part of a sum, and a piece of one sum is wrong in any other.
  if (touched.some((token) => /^\d+$/.test(token))) return [];
  return spans.flatMap(({ start, end, newStart, newEnd }) => {
    const [from, to] = [old.slice(start, end).join(""), fresh.slice(newStart, newEnd).join("")];
    if (standsAlone(from, to)) return { from, to };
    const head = old.slice(Math.max(old.slice(0, start).findLastIndex(isWord), 0), start).join("");
    const tail = old.slice(end, end + old.slice(end).findIndex(isWord) + 1).join("");
    const phrase = { from: head + from + tail, to: head + to + tail };
    return wordsIn(phrase.from).length >= 2 ? phrase : [];
  });
}

/** "can" to "cannot" is right only among its neighbours. A longer phrase, or a new spelling, is right anywhere. */
function standsAlone(from: string, to: string): boolean {
  // Between two plain words, a capital only says that a sentence now starts there.
  const isRespelt = from.toLowerCase() === to.toLowerCase() && from.slice(1) !== to.slice(1);
  return wordsIn(from).length >= 3 || isRespelt;
}

function changedSpans(old: string[], fresh: string[]): Span[] {
  const spans: Span[] = [];
  let [at, newAt] = [0, 0];
  for (const { added, removed, count } of diffArrays(old, fresh, { maxEditLength: MOST_CHANGED_TOKENS }) ??
    []) {
    const [start, newStart] = [at, newAt];
    if (!added) at += count;
    if (!removed) newAt += count;
    if (!added && !removed) continue;
    const last = spans.at(-1);
    if (last && start - last.end <= LONGEST_GAP) Object.assign(last, { end: at, newEnd: newAt });
    else spans.push({ start, end: at, newStart, newEnd: newAt });
  }
  return spans;
}

/** The text with the phrase replaced where it stands as whole words. Undefined if it stands nowhere. */
export function withPhrase(text: string, { from, to }: Phrase): string | undefined {
  if (!text.includes(from)) return undefined;
  const escaped = (part: string): string => part.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  const edge = (character: string, look: string): string =>
    isWord(character) ? `(${look}[\\p{L}\\p{N}_])` : "";
  // The new phrase may hold the old one, and where it already stands there is nothing to mend.
  const known = to.includes(from) ? `${escaped(to)}|` : "";
  const pattern = new RegExp(
    `${known}${edge(from[0]!, "?<!")}${escaped(from)}${edge(from.at(-1)!, "?!")}`,
    "gu",
  );
  const mended = text.replace(pattern, () => to);
  return mended === text ? undefined : mended;
}
