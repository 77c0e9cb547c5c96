import { isAccepted, isModelTurn } from "@tracemend/core";
import type { JSX } from "preact";
import type { Card } from "../state/cards.js";
import { accept } from "../state/marks.js";
import { useEditor } from "./context.js";
import { KEY, pressedBy } from "./keys.js";

/** Says that a model wrote a card's turn, and lets a person vouch for it. */
export function ModelTurn({ card }: { card: Card }): JSX.Element | null {
  const { readOnly, change } = useEditor();
  const turns = card.entries.filter(({ edit }) => isModelTurn(edit));
  if (turns.length === 0) return null;
  const allAccepted = turns.every(({ edit }) => isAccepted(edit));
  const place = `accept/${card.key}`;
  const toggle = (): void =>
    change((draft) => turns.reduce((next, { key }) => accept(next, key, !allAccepted), draft), place);
  return (
    <div class={`note choice standing${allAccepted ? " good" : ""}`}>
      <span>
        {allAccepted
          ? "A model wrote this turn, and it was accepted."
          : "A model wrote this turn. It is learned if you accept it, or if the run passes."}
      </span>
      {!readOnly && (
        <button type="button" data-key={place} {...pressedBy(KEY.keep)} onClick={toggle}>
          {allAccepted ? "Do not accept" : "Accept"}
        </button>
      )}
    </div>
  );
}
