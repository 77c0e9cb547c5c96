import { counted, diffText, editDistance, problemOf, withLf } from "@tracemend/core";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { inPhrases, inWholeValues, type ShownPiece, withGaps } from "../state/compare.js";
import { UnfoldButton } from "./unfold-button.js";

const LONG_CALL = 1500;

interface Texts {
  before: string;
  after: string;
}

interface DiffProps extends Texts {
  /** Shows one side of the diff alone. */
  without?: "insert" | "delete";
  /** Shows all of one text as replaced by the other. What a call and a message share is chance. */
  whole?: boolean;
  /** Shows a changed value of a call as replaced, and not letter by letter. */
  byValue?: boolean;
}

export function Diff({ before, after, without, whole = false, byValue = false }: DiffProps): JSX.Element {
  const [open, setOpen] = useState(false);
  const pieces = useMemo(() => {
    const [old, typed] = [withLf(before), withLf(after)];
    if (whole) return [...diffText(`${old}\n`, ""), ...diffText("", typed)];
    const fine = diffText(old, typed);
    return inPhrases(byValue ? inWholeValues(fine) : fine);
  }, [before, after, whole, byValue]);
  // A compact call is short, and means little without its name.
  const short: readonly ShownPiece[] = byValue && before.length < LONG_CALL ? pieces : withGaps(pieces);
  const hidden = short.reduce((sum, { op, text }) => sum + (op === "gap" ? text.length : 0), 0);
  return (
    <>
      <div class="text diff" dir="auto">
        {(open ? pieces : short).filter(({ op }) => op !== without).map(drawn)}
      </div>
      {hidden > 0 && (
        <UnfoldButton open={open} setOpen={setOpen}>
          {open ? "Show only the changes" : `Show ${counted(hidden, "unchanged character")}`}
        </UnfoldButton>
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

/** A count that takes longer than this, as for a long field written anew, waits for a pause in the typing. */
const SLOW_MS = 5;
const PAUSE_MS = 200;

export function Distance({ before, after }: Texts): JSX.Element {
  const last = useRef<ReturnType<typeof measured>>();
  const [, redraw] = useState({});
  const isCurrent = (): boolean => last.current?.before === before && last.current.after === after;
  if (!last.current || (!isCurrent() && !last.current.slow)) last.current = measured({ before, after });
  useLayoutEffect(() => {
    if (isCurrent()) return;
    const timer = setTimeout(() => redraw((last.current = measured({ before, after }))), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [before, after]);
  return <span class="distance">{isCurrent() ? last.current.text : "Counting…"}</span>;
}

function measured(texts: Texts): Texts & { text: string; slow: boolean } {
  const start = performance.now();
  let text: string;
  try {
    const { words, chars } = editDistance(texts.before, texts.after);
    text = `${counted(words, "word")}, ${counted(chars, "character")} changed`;
  } catch (error) {
    text = problemOf(error).cause;
  }
  // A short text is slow only by chance, when the machine is busy.
  return { ...texts, text, slow: texts.after.length > 1000 && performance.now() - start > SLOW_MS };
}
