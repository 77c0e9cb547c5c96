import { type Field, isBlank, isEditable } from "@tracemend/core";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Card } from "../state/cards.js";
import { recordedFault, isEdit } from "../state/check-entry.js";
import { textsOf } from "../state/compare.js";
import { confirm, fieldKey, resetField, typeInto } from "../state/draft.js";
import { Box, Fault, Why } from "./box.js";
import { useWorkbench } from "./context.js";
import { Diff, Distance } from "./diff.js";
import { Images, Text, typeface } from "./text.js";
import { fieldLabel, stepName } from "./wording.js";

interface FieldRowProps {
  card: Card;
  field: Field;
  /** Whether this is an observation whose action has changed. */
  questioned?: boolean;
}

/** One field: the original, which turns into the diff, and beside it the box. */
export function FieldRow({ card, field, questioned = false }: FieldRowProps): JSX.Element | null {
  const { trace, options, tools, readOnly, change, goTo } = useWorkbench();
  const step = card.kind === "answer" ? null : card.index;
  const key = fieldKey(step, field.name);
  const original = useMemo(() => field.text, [field]);
  const refused = useMemo(() => recordedFault(field, tools), [field, tools]);
  const [opened, setOpened] = useState(false);

  const entry = card.entries.find((other) => other.key === key);
  const edited = entry !== undefined && isEdit(entry);
  const gone = card.fate === "deleted" || card.fate === "cut";
  const editable = step === null ? options.editFinalAnswer : isEditable(field, options);
  const absent = step !== null && isBlank(original) && field.kind !== "observation";
  const wanted = (editable && !absent) || (opened && (editable || questioned));
  const boxed = !readOnly && (entry !== undefined || (wanted && !gone));
  const confirmed = card.confirmed.includes(field.name);
  const stale = questioned && !edited && !confirmed;
  const label = fieldLabel(field, trace.steps[card.index]);
  const open = (): void => {
    setOpened(true);
    goTo(key);
  };

  if (absent && !boxed && !edited) {
    if (!editable || readOnly || gone) return null;
    return (
      <button type="button" class="link add" onClick={open}>
        Add {label.toLowerCase()}
      </button>
    );
  }
  const [before, after] = edited ? textsOf(field, entry) : [original, original];
  const reset = (): void => {
    change((draft) => resetField(draft, trace, step, field), key);
    open();
  };
  return (
    <div class={`field ${field.kind} ${typeface(field, trace.steps[card.index])}${stale ? " stale" : ""}`}>
      <div class="field-head">
        {step !== null && <span class="label">{label}</span>}
        {edited && <span class="badge edited">Edited</span>}
        {stale && <span class="badge warning">Stale</span>}
        {questioned && confirmed && !edited && <span class="badge good">Still true</span>}
        {edited && options.showEditDistance && <Distance before={before} after={after} />}
        {edited && options.allowReset && !readOnly && (
          <button type="button" class="link end" aria-label={`Reset ${label.toLowerCase()}`} onClick={reset}>
            Reset
          </button>
        )}
      </div>
      <div class={boxed || (edited && !options.showDiff) ? "panes" : undefined}>
        <div class="original" {...(boxed || !edited ? {} : { "data-key": key, tabIndex: -1 })}>
          {edited && options.showDiff ? (
            <Diff before={before} after={after} />
          ) : (
            <Text text={original} lines={boxed ? 18 : 6} />
          )}
          <Images field={field} />
        </div>
        {(boxed || (edited && !options.showDiff)) && (
          <Box
            place={key}
            label={step === null ? label : `${stepName(step)}, ${label.toLowerCase()}`}
            text={entry?.edit.op === "replace" ? entry.edit.text : original}
            faultOf={entry?.problem && key}
            onText={(draft, text) => typeInto(draft, trace, step, field, text)}
          />
        )}
      </div>
      <Fault of={key} problem={entry?.problem} />
      {refused && !edited && !gone && <p class="note hint">As recorded, {refused.cause}</p>}
      {questioned && !edited && step !== null && !readOnly && options.intent !== "corrupt" && (
        <div class={stale ? "note warning choice" : "note choice"}>
          <span>This answers the original action.</span>
          {!boxed && (
            <button type="button" onClick={open}>
              Rewrite it
            </button>
          )}
          <label>
            <input
              type="checkbox"
              data-key={`confirm:${key}`}
              checked={confirmed}
              onChange={() =>
                change((draft) => confirm(draft, { step, field: field.name }, !confirmed), `confirm:${key}`)
              }
            />
            It is still true
          </label>
        </div>
      )}
      <Why entry={entry} />
    </div>
  );
}
