import { counted, type Field, type Step } from "@tracemend/core";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { foldedText } from "../state/compare.js";
import { UnfoldButton } from "./unfold-button.js";
import { isMessage } from "./wording.js";

/** Calls and tool output line up in columns; what is said to or by a person reads as prose. */
export function typeface(field: Field, step: Step | undefined): "code" | "prose" {
  const { kind, author, encoding } = field;
  if (encoding === "json") return "code";
  if (kind === "action") return isMessage(field, step) ? "prose" : "code";
  return kind === "observation" && author !== "user" ? "code" : "prose";
}

interface TextProps {
  text: string;
  lines?: number | undefined;
  /** The start of the text, to be set in bold. */
  lead?: string | undefined;
}

/** Read-only text, folded if it is long. */
export function Text({ text, lines, lead = "" }: TextProps): JSX.Element {
  const [open, setOpen] = useState(false);
  const start = foldedText(text, lines);
  const isFolded = start !== undefined && !open;
  return (
    <>
      <div
        class={isFolded ? "text folded" : "text"}
        style={isFolded && lines ? { maxHeight: `${lines}lh` } : {}}
        dir="auto"
      >
        {lead && <strong>{lead}</strong>}
        {(open ? text : (start ?? text)).slice(lead.length)}
        {text === "" && <span class="quiet">Empty</span>}
      </div>
      {start !== undefined && (
        <UnfoldButton open={open} setOpen={setOpen}>
          {open ? "Show less" : `Show all ${counted(text.length, "character")}`}
        </UnfoldButton>
      )}
    </>
  );
}

/** Loading an image would tell its server that the trace was opened. */
export function Images({ field }: { field: Field }): JSX.Element | null {
  if (!field.images?.length) return null;
  return <p class="images">{counted(field.images.length, "image")}, kept but not shown</p>;
}
