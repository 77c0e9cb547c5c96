import { counted, type Field, type Step } from "@tracemend/core";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { foldedText } from "../state/compare.js";
import { isMessage } from "./wording.js";

/** Calls and tool output line up in columns; what is said to or by a person reads as prose. */
export function typeface(field: Field, step: Step | undefined): "code" | "prose" {
  const { kind, author, encoding } = field;
  if (encoding === "json") return "code";
  if (kind === "action") return isMessage(field, step) ? "prose" : "code";
  return kind === "observation" && author !== "user" ? "code" : "prose";
}

/** Read-only text, folded if it is long. */
export function Text({ text, lines }: { text: string; lines?: number | undefined }): JSX.Element {
  const [open, setOpen] = useState(false);
  const start = foldedText(text, lines);
  return (
    <>
      <div class={start === undefined || open ? "text" : "text folded"} dir="auto">
        {open ? text : (start ?? text)}
        {text === "" && <span class="quiet">Empty</span>}
      </div>
      {start !== undefined && (
        <button type="button" class="link" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? "Show less" : `Show all ${counted(text.length, "character")}`}
        </button>
      )}
    </>
  );
}

/** Loading an image would tell its server that the trace was opened. */
export function Images({ field }: { field: Field }): JSX.Element | null {
  if (!field.images?.length) return null;
  return <p class="images">{counted(field.images.length, "image")}, kept but not shown</p>;
}
