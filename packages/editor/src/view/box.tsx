import { type Problem, withLf } from "@tracemend/core";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type CheckedEntry, isEdit } from "../state/check-entry.js";
import { type Draft, giveReason } from "../state/draft.js";
import { reasonKey } from "../state/review.js";
import { useEditor } from "./context.js";
import { EditLabels } from "./labels.js";
import { editName, sentence } from "./wording.js";

/** Past this length a box keeps one height, since fitting it to its text costs a second layout per key. */
const LONG = 3000;

interface BoxProps {
  place: string;
  label: string;
  text: string;
  /** The key of the entry whose problem is this box's. */
  faultOf?: string | undefined;
  placeholder?: string | undefined;
  onText: (draft: Draft, text: string) => Draft;
}

export function Box({ place, label, text, faultOf, placeholder, onText }: BoxProps): JSX.Element {
  const { change, readOnly } = useEditor();
  const long = text.length > LONG;
  return (
    <textarea
      class={long ? "box long" : "box"}
      data-key={place}
      aria-label={label}
      aria-invalid={faultOf !== undefined}
      aria-describedby={faultOf && faultId(faultOf)}
      dir="auto"
      rows={long ? 16 : Math.min(16, text.split("\n").length + Math.floor(text.length / 60))}
      spellcheck={false}
      autocapitalize="off"
      autocomplete="off"
      placeholder={placeholder}
      readOnly={readOnly}
      value={withLf(text)}
      onInput={(event) => change((draft) => onText(draft, event.currentTarget.value), place, event)}
    />
  );
}

const faultId = (key: string): string => `fault-${encodeURIComponent(key)}`;

export function Fault({ of, problem }: { of: string; problem: Problem | undefined }): JSX.Element | null {
  if (!problem) return null;
  return (
    <p class="note fault" id={faultId(of)}>
      {sentence(problem)}
    </p>
  );
}

/** All that a person can say about an edit. */
export function Why({ entry }: { entry: CheckedEntry | undefined }): JSX.Element {
  return (
    <>
      <Reason entry={entry} />
      <EditLabels entry={entry} />
    </>
  );
}

/** The reason for an edit: a box where one is required or given, and otherwise the offer of one. */
function Reason({ entry }: { entry: CheckedEntry | undefined }): JSX.Element | null {
  const { options, readOnly, change, goTo } = useEditor();
  const [asked, setAsked] = useState(false);
  if (!entry || !isEdit(entry)) return null;
  const { reason = "" } = entry.edit;
  const place = reasonKey(entry.key);
  if (reason === "" && readOnly) return null;
  if (reason === "" && !asked && (!options.requireReasonOnEdit || entry.edit.writer)) {
    const ask = (): void => {
      setAsked(true);
      goTo(place);
    };
    return (
      <button type="button" class="link" onClick={ask}>
        Add a reason
      </button>
    );
  }
  const question = options.intent === "corrupt" ? "What is the error?" : "What was wrong?";
  return (
    <label class={entry.missingReason ? "reason missing" : "reason"}>
      <span>Reason</span>
      <textarea
        data-key={place}
        aria-label={`Reason for: ${editName(entry.edit)}`}
        aria-required={options.requireReasonOnEdit}
        dir="auto"
        rows={1}
        placeholder={options.requireReasonOnEdit ? `Required: ${question.toLowerCase()}` : question}
        readOnly={readOnly}
        value={withLf(reason)}
        onFocus={() => setAsked(true)}
        onInput={(event) =>
          change((draft) => giveReason(draft, entry.key, event.currentTarget.value), place, event)
        }
      />
    </label>
  );
}
