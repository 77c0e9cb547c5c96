import { type DiffPiece, type Field, withLf } from "@tracemend/core";
import type { CheckedEntry } from "./check-entry.js";

/** The two texts that an export would compare. Valid JSON is laid out alike on both sides. */
export function textsOf(field: Field, { edit, change }: CheckedEntry): [before: string, after: string] {
  if (change?.op === "replace") return [change.before.text, change.after.text];
  return [withLf(field.text), "text" in edit ? withLf(edit.text) : ""];
}

/** Changes that only a space keeps apart read better as one: the old phrase, then the new. */
export function inPhrases(pieces: readonly DiffPiece[]): DiffPiece[] {
  const joined: DiffPiece[] = [];
  let [before, after] = ["", ""];
  const flush = (): void => {
    if (before) joined.push({ op: "delete", text: before });
    if (after) joined.push({ op: "insert", text: after });
    [before, after] = ["", ""];
  };
  pieces.forEach(({ op, text }, index) => {
    const bridges = text === " " && before !== "" && after !== "" && index < pieces.length - 1;
    if (op === "equal" && !bridges) {
      flush();
      joined.push({ op, text });
      return;
    }
    if (op !== "insert") before += text;
    if (op !== "delete") after += text;
  });
  flush();
  return joined;
}

const VALUE_START = /^[\p{L}\p{N}_.@-]*/u;
const VALUE_END = /[\p{L}\p{N}_.@-]{0,80}$/u;

/** Widens each change to the whole value. What `round_trip` and `one_way` have in common is chance. */
export function inWholeValues(pieces: readonly DiffPiece[]): DiffPiece[] {
  const widened = pieces.flatMap((piece, index): DiffPiece[] => {
    if (piece.op !== "equal") return [piece];
    const start = index === 0 ? "" : VALUE_START.exec(piece.text)![0];
    const rest = piece.text.slice(start.length);
    const end = index === pieces.length - 1 ? "" : VALUE_END.exec(rest.slice(-80))![0];
    const replaced = (text: string): DiffPiece[] => [
      { op: "delete", text },
      { op: "insert", text },
    ];
    return [
      ...replaced(start),
      { op: "equal", text: rest.slice(0, rest.length - end.length) },
      ...replaced(end),
    ];
  });
  return widened.filter(({ text }) => text !== "");
}

export type ShownPiece = DiffPiece | { op: "gap"; text: string };

const CONTEXT = { lines: 3, chars: 240 };
const FOLD = { lines: 12, chars: 1200 };

/** How much of the start of a text fits in so many lines and characters. */
function headLength(text: string, { lines, chars }: typeof FOLD): number {
  const length = text.slice(0, chars).split("\n", lines).join("\n").length;
  return (text.charCodeAt(length) & 0xfc00) === 0xdc00 ? length - 1 : length;
}

function tailStart(text: string): number {
  const start = text.length - text.slice(-CONTEXT.chars).split("\n").slice(-CONTEXT.lines).join("\n").length;
  return (text.charCodeAt(start) & 0xfc00) === 0xdc00 ? start + 1 : start;
}

/** A fold that hides a line or two costs more than it saves. */
function isWorthHiding(text: string, lines = 5): boolean {
  return headLength(text, { lines, chars: lines * 80 }) < text.length;
}

/** The start of a long text; undefined if it is short enough to show whole. */
export function foldedText(text: string, lines = FOLD.lines): string | undefined {
  const length = headLength(text, { lines, chars: (FOLD.chars * lines) / FOLD.lines });
  return isWorthHiding(text.slice(length), Math.min(lines, 5)) ? text.slice(0, length) : undefined;
}

/** The diff with a gap for each long unchanged stretch, so that a change deep in a long field is in view. */
export function withGaps(pieces: readonly DiffPiece[]): ShownPiece[] {
  return pieces.flatMap((piece, index): ShownPiece[] => {
    const { op, text } = piece;
    if (op !== "equal") return [piece];
    const from = index === 0 ? 0 : headLength(text, CONTEXT);
    const to = index === pieces.length - 1 ? text.length : tailStart(text);
    if (!isWorthHiding(text.slice(from, to))) return [piece];
    return [
      { op, text: text.slice(0, from) },
      { op: "gap", text: text.slice(from, to) },
      { op, text: text.slice(to) },
    ];
  });
}
