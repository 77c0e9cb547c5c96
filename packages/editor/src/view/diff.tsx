import { diffText, editDistance, problemOf, withLf } from "@tracemend/core";
import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { type ShownPiece, withGaps } from "../state/compare.js";
import { counted } from "./wording.js";

interface Texts {
  before: string;
  after: string;
}

export function Diff({ before, after }: Texts): JSX.Element {
  const [open, setOpen] = useState(false);
  const pieces = useMemo(() => diffText(withLf(before), withLf(after)), [before, after]);
  const short = withGaps(pieces);
  const hidden = short.reduce((sum, { op, text }) => sum + (op === "gap" ? text.length : 0), 0);
  return (
    <>
      <div class="text diff" dir="auto">
        {(open ? pieces : short).map(drawn)}
      </div>
      {hidden > 0 && (
        <button type="button" class="link" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? "Show only the changes" : `Show ${counted(hidden, "unchanged character")}`}
        </button>
      )}
    </>
  );
}

function drawn({ op, text }: ShownPiece): ComponentChildren {
  if (op === "equal") return text;
  if (op === "gap") return <span class="gap" />;
  const Mark = op === "insert" ? "ins" : "del";
  // A changed line end has no width, and changed spaces have no ink, until the styles give them a sign.
  const parts = text
    .split(/(^\n|\n$)/)
    .map((part) => (part === "\n" ? <span class="eol">{part}</span> : part));
  return <Mark class={text.trim() === "" ? "blank" : undefined}>{parts}</Mark>;
}

export function Distance({ before, after }: Texts): JSX.Element {
  const text = useMemo(() => {
    try {
      const { words, chars } = editDistance(before, after);
      return `${counted(words, "word")}, ${counted(chars, "character")} changed`;
    } catch (error) {
      return problemOf(error).cause;
    }
  }, [before, after]);
  return <span class="distance">{text}</span>;
}
