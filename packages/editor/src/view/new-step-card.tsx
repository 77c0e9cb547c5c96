import { type Field, roleOf, type Step, withLf } from "@tracemend/core";
import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Card } from "../state/cards.js";
import { discard, type Draft, insertStep, rewriteNewStep } from "../state/draft.js";
import {
  blankStep,
  isUnfinished,
  type NewBox,
  otherEncoding,
  withBlankBoxes,
  withText,
  writeNewStep,
} from "../state/new-step.js";
import { Box, Fault, Why } from "./box.js";
import { CardFrame } from "./card-frame.js";
import { useEditor } from "./context.js";
import { FieldText } from "./field-text.js";
import { KEY, pressedBy } from "./keys.js";
import { caretAt, type ClickedWord, useOpenOnClick } from "./open-on-click.js";
import { RunButton } from "./run-button.js";
import { Speaker } from "./speaker.js";
import { Text, typeface } from "./text.js";
import { editName, fieldName, speakerOf } from "./wording.js";

const insertKey = (index: number): string => `add:${index}`;

interface InsertButtonProps {
  index: number;
  shortcut: string;
  children: ComponentChildren;
}

export function InsertButton({ index, shortcut, children }: InsertButtonProps): JSX.Element {
  const { trace, change, goTo } = useEditor();
  const insert = (): void =>
    change((draft) => {
      const next = insertStep(draft, trace, index);
      goTo(next.entries.at(-1)!.key);
      return next;
    }, insertKey(index));
  return (
    <button type="button" data-key={insertKey(index)} {...pressedBy(shortcut)} onClick={insert}>
      {children}
    </button>
  );
}

export function NewStepCard({ card }: { card: Card }): JSX.Element {
  const { trace, readOnly, change, goTo } = useEditor();
  const entry = card.entries[0]!;
  const blank = useMemo(() => blankStep(trace, card.index), [trace, card.index]);
  const step = withBlankBoxes(entry.newStep!, blank);
  const title = card.index < trace.steps.length ? editName(entry.edit) : "New step at the end";
  const written = entry.change?.op === "insert" && !entry.problem ? entry.change.after : undefined;
  const isBlank = entry.edit.op === "insert" && entry.edit.text === writeNewStep(blank);
  const [opened, setOpened] = useState(false);
  const canClose = written !== undefined && !isBlank;
  const isOpen = opened || !canClose;
  const close = (): void => {
    setOpened(false);
    goTo(`card:${card.key}`);
  };
  const withBox = (draft: Draft, index: number, box: NewBox): Draft => {
    // The boxes must not go away with the key that makes the step valid.
    setOpened(true);
    return rewriteNewStep(draft, entry.key, { ...step, boxes: step.boxes.with(index, box) });
  };
  const isThought = ({ name, encoding }: NewBox): boolean =>
    encoding === "text" && trace.steps.some((other) => other.field(name)?.kind === "thought");
  const isReal = ({ name }: NewBox): boolean =>
    entry.edit.op === "insert" &&
    entry.edit.resultWriter === "environment" &&
    roleOf(name, trace.keys).kind === "observation";
  const lastAction = step.boxes.findLast(({ name }) => roleOf(name, trace.keys).kind === "action");
  const remove = (): void => {
    change((draft) => discard(draft, entry.key), insertKey(card.index));
    goTo(insertKey(card.index));
  };
  return (
    <CardFrame
      card={card}
      title={title}
      buttons={
        <>
          {isOpen && canClose && (
            <button type="button" aria-label={`Close: ${title}`} {...pressedBy(KEY.close)} onClick={close}>
              Close
            </button>
          )}
          <button type="button" {...pressedBy(KEY.delete)} onClick={remove}>
            Remove
          </button>
        </>
      }
    >
      {step.boxes.map((box, index) => {
        const place = `${entry.key}/${box.name}`;
        const label = `${title}, ${fieldName(box.name).toLowerCase()}`;
        const realBadge = isReal(box) && <span class="badge good">From the environment</span>;
        const runButton = box === lastAction && <RunButton card={card} entry={entry} />;
        if (!isOpen) {
          const field = written.field(box.name);
          const open = (clicked?: ClickedWord): void => {
            setOpened(true);
            goTo(place, clicked && caretAt(clicked, withLf(box.text)));
          };
          // A missing result ends the row, so its place stays in sight.
          if (!field && box.text === "" && roleOf(box.name, trace.keys).kind !== "observation") return null;
          return (
            <ClosedField
              key={box.name}
              {...{ box, field, place, label, open }}
              step={written}
              badge={realBadge}
            >
              {runButton}
            </ClosedField>
          );
        }
        return (
          <div
            key={box.name}
            class={`field ${roleOf(box.name, trace.keys).kind} ${isReal(box) ? "code real" : box.encoding === "json" ? "code" : "prose"}`}
            tabIndex={-1}
          >
            <Speaker name={fieldName(box.name)} />
            <div class="field-body">
              <div class="field-head">
                {realBadge}
                {step.shape === "fields" && !readOnly && !isThought(box) && (
                  <label class="end quiet">
                    <input
                      type="checkbox"
                      aria-label={`${fieldName(box.name)} is JSON`}
                      checked={box.encoding === "json"}
                      onChange={() =>
                        change((draft) => withBox(draft, index, otherEncoding(box, trace)), place)
                      }
                    />
                    JSON
                  </label>
                )}
              </div>
              <Box
                place={place}
                label={label}
                text={box.text}
                faultOf={isUnfinished(box) ? entry.key : undefined}
                onText={(draft, text) => withBox(draft, index, withText(box, text, trace))}
              />
              {runButton}
            </div>
          </div>
        );
      })}
      <Fault of={entry.key} problem={entry.problem} />
      <Why entry={entry} />
    </CardFrame>
  );
}

interface ClosedFieldProps {
  box: NewBox;
  /** The box as the trace's format reads it. Undefined if it is empty. */
  field: Field | undefined;
  step: Step;
  place: string;
  label: string;
  badge: JSX.Element | false;
  open: (clicked?: ClickedWord) => void;
  children: ComponentChildren;
}

/** A field of a new step, shown like a recorded one. Opening it opens all of the step's boxes. */
function ClosedField({
  box,
  field,
  step,
  place,
  label,
  badge,
  open,
  children,
}: ClosedFieldProps): JSX.Element {
  const { readOnly } = useEditor();
  const clickHandlers = useOpenOnClick(open);
  const look = field ? `${field.kind} ${typeface(field, step)} by-${field.author}` : "code";
  return (
    <div
      class={`field ${look}${badge ? " real" : ""}${readOnly ? "" : " openable"}`}
      data-key={place}
      tabIndex={-1}
    >
      <Speaker
        name={field ? speakerOf(field, step) : fieldName(box.name)}
        opens={!readOnly && { box: label, open: () => open() }}
      />
      <div class="field-body">
        <div class="field-head">{badge}</div>
        <div class="original" {...(!readOnly && clickHandlers)}>
          {field ? (
            <FieldText field={field} edit={undefined} isBesideBox={false} isReplacedWhole={false} />
          ) : (
            <Text text={box.text} />
          )}
        </div>
        {children}
      </div>
    </div>
  );
}
