import { diffArrays } from "diff";
import { commonEnds } from "./common-ends.js";
import { graphemes, isAsciiBoundary, lines, words } from "./tokenize.js";

export interface DiffPiece {
  op: "equal" | "insert" | "delete";
  text: string;
}

/** A diff costs the square of its changes. Past this many, a coarser one is quicker and reads better. */
const MAX_CHANGES = 250;
/** How many changes the finer diffs inside one coarse diff may have in all. */
const MAX_REFINED_CHANGES = 2000;

/**
 * The change from `a` to `b` as people want to see it: by word, and by character inside a word that was
 * only mended. The pieces that are not insertions join to `a`; those that are not deletions join to `b`.
 */
export function diffText(a: string, b: string): DiffPiece[] {
  const { head, tail } = commonEnds(a, b, atWordEdge);
  const [before, after] = [a.slice(head, a.length - tail), b.slice(head, b.length - tail)];
  let budget = MAX_REFINED_CHANGES;
  const byWord = (from: string, to: string): DiffPiece[] | undefined => {
    const pieces = budget > 0 ? diffTokens(from, to, words) : undefined;
    budget -= pieces?.length ?? MAX_CHANGES;
    return pieces && refine(pieces, byGrapheme);
  };
  const middle =
    byWord(before, after) ?? refine(diffTokens(before, after, lines) ?? replacement(before, after), byWord);
  return merged([
    { op: "equal", text: a.slice(0, head) },
    ...middle,
    { op: "equal", text: a.slice(a.length - tail) },
  ]);
}

function atWordEdge(text: string, at: number): boolean {
  return isAsciiBoundary(text, at) && !/^[a-z\d]{2}/i.test(text.slice(at - 1, at + 1));
}

function replacement(before: string, after: string): DiffPiece[] {
  return [
    { op: "delete", text: before },
    { op: "insert", text: after },
  ];
}

function diffTokens(a: string, b: string, split: (text: string) => string[]): DiffPiece[] | undefined {
  if (a === "" || b === "") return replacement(a, b);
  return diffArrays(split(a), split(b), { maxEditLength: MAX_CHANGES })?.map(({ added, removed, value }) => ({
    op: added ? "insert" : removed ? "delete" : "equal",
    text: value.join(""),
  }));
}

/** Letters that two different words share by chance are noise, so this needs half the text to be kept. */
function byGrapheme(a: string, b: string): DiffPiece[] | undefined {
  const pieces = diffTokens(a, b, graphemes);
  const kept = (pieces ?? []).reduce((sum, { op, text }) => sum + (op === "equal" ? text.length : 0), 0);
  return kept * 4 >= a.length + b.length || (a + b).trim() === "" ? pieces : undefined;
}

/** Gives each deletion that an insertion follows to `finer`, and keeps the pair where that declines. */
function refine(pieces: DiffPiece[], finer: (a: string, b: string) => DiffPiece[] | undefined): DiffPiece[] {
  const refined: DiffPiece[] = [];
  for (let index = 0; index < pieces.length; index++) {
    const [piece, next] = [pieces[index]!, pieces[index + 1]];
    const inner = piece.op === "delete" && next?.op === "insert" ? finer(piece.text, next.text) : undefined;
    refined.push(...(inner ?? [piece]));
    if (inner) index++;
  }
  return refined;
}

function merged(pieces: DiffPiece[]): DiffPiece[] {
  const result: DiffPiece[] = [];
  for (const piece of pieces) {
    const last = result.at(-1);
    if (last?.op === piece.op) last.text += piece.text;
    else if (piece.text !== "") result.push(piece);
  }
  return result;
}
