import { roleOf } from "@tracemend/core";
import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Card } from "../state/cards.js";
import { discard, type Draft, insertStep, rewriteNewStep } from "../state/draft.js";
import { blankStep, isUnfinished, type NewBox, otherEncoding, withBlankBoxes } from "../state/new-step.js";
import { Box, Fault, Why } from "./box.js";
import { CardFrame } from "./card-frame.js";
import { useWorkbench } from "./context.js";
import { KEY, pressedBy } from "./keys.js";
import { RunButton } from "./run-button.js";
import { Speaker } from "./speaker.js";
import { editName, fieldName } from "./wording.js";

const insertKey = (index: number): string => `add:${index}`;

interface InsertButtonProps {
  index: number;
  shortcut: string;
  children: ComponentChildren;
}

export function InsertButton({ index, shortcut, children }: InsertButtonProps): JSX.Element {
  const { trace, change, goTo } = useWorkbench();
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
  const { trace, readOnly, change, goTo } = useWorkbench();
  const entry = card.entries[0]!;
  const blank = useMemo(() => blankStep(trace, card.index), [trace, card.index]);
  const step = withBlankBoxes(entry.newStep!, blank);
  const title = card.index < trace.steps.length ? editName(entry.edit) : "New step at the end";
  const withBox = (draft: Draft, index: number, box: NewBox): Draft =>
    rewriteNewStep(draft, entry.key, { ...step, boxes: step.boxes.with(index, box) });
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
        <button type="button" {...pressedBy(KEY.delete)} onClick={remove}>
          Remove
        </button>
      }
    >
      {step.boxes.map((box, index) => {
        const place = `${entry.key}/${box.name}`;

        return (
          <div
            key={box.name}
            class={isReal(box) ? "field code real" : box.encoding === "json" ? "field code" : "field prose"}
            tabIndex={-1}
          >
            <Speaker name={fieldName(box.name)} />
            <div class="field-body">
              <div class="field-head">
                {isReal(box) && <span class="badge good">From the environment</span>}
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
                label={`${title}, ${fieldName(box.name).toLowerCase()}`}
                text={box.text}
                faultOf={isUnfinished(box) ? entry.key : undefined}
                onText={(draft, text) => withBox(draft, index, { ...box, text })}
              />
              {box === lastAction && <RunButton card={card} entry={entry} />}
            </div>
          </div>
        );
      })}
      <Fault of={entry.key} problem={entry.problem} />
      <Why entry={entry} />
    </CardFrame>
  );
}
