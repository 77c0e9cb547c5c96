import { canBecomeCall, type Field, toolCallOf } from "@tracemend/core";
import type { JSX } from "preact";
import { type Card, stepOf } from "../state/cards.js";
import { isEdit } from "../state/check-entry.js";
import { fieldKey, typeInto } from "../state/draft.js";
import { canRemoveCall, removeCall } from "../state/remove-call.js";
import { useEditor } from "./context.js";

interface FieldProps {
  card: Card;
  field: Field;
}

const EMPTY_CALL = '{\n  "name": "",\n  "arguments": {}\n}';

/** The changes to an open field that nobody would guess can be typed. */
export function OtherTurn({ card, field }: FieldProps): JSX.Element {
  const { trace } = useEditor();
  const isOneOfSeveral =
    card.kind === "recorded" && !card.entries.some(isEdit) && canRemoveCall(trace, card.index, field);
  return isOneOfSeveral ? <RemoveCall card={card} field={field} /> : <OtherKind card={card} field={field} />;
}

function RemoveCall({ card, field }: FieldProps): JSX.Element {
  const { trace, change, goTo } = useEditor();
  const remove = (): void =>
    change((draft) => {
      const next = removeCall(draft, trace, card.index, field);
      goTo(`card:${next.entries.at(-1)!.key}`);
      return next;
    }, `card:${card.key}`);
  return (
    <button type="button" class="link end" onClick={remove}>
      Remove this call
    </button>
  );
}

/** Shows that a message can be typed over a call, and a call over a message. */
function OtherKind({ card, field }: FieldProps): JSX.Element | null {
  const { trace, change, goTo } = useEditor();
  const step = stepOf(card);
  const key = fieldKey(step, field.name);
  const isCall = toolCallOf(field) !== undefined;
  if (!isCall && !canBecomeCall(trace, trace.steps[card.index], field)) return null;
  const start = (): void => {
    if (!isCall) change((draft) => typeInto(draft, step, field, EMPTY_CALL), key);
    goTo(key, isCall ? "all" : EMPTY_CALL.indexOf('""') + 1);
  };
  return (
    <button type="button" class="link end" onClick={start}>
      {isCall ? "Write a message instead" : "Make a call instead"}
    </button>
  );
}
