import { isModelTurn } from "@tracemend/core";
import type { ComponentChildren, JSX } from "preact";
import type { Card } from "../state/cards.js";
import { isEdit } from "../state/check-entry.js";
import { useEditor } from "./context.js";
import { useFindings } from "./diagnosis/findings.js";
import { KeyedOffer } from "./diagnosis/offer-button.js";
import { PassingTurn } from "./diagnosis/passing-turn.js";
import {
  MissingCalls,
  NotesAbove,
  NotesBelow,
  SignBadges,
  suspectNoteId,
  useKeyedOffer,
} from "./diagnosis/step-notes.js";
import { DisputedResults } from "./disputed-results.js";
import { ModelTurn } from "./model-turn.js";
import { Outdated } from "./outdated.js";

const FATES: Record<Card["fate"], string | undefined> = {
  kept: undefined,
  deleted: "Deleted",
  cut: "After the end of the trace",
  behind: "Not in the training row",
};

interface CardFrameProps {
  card: Card;
  title: string;
  buttons?: ComponentChildren;
  children: ComponentChildren;
}

export function CardFrame({ card, title, buttons, children }: CardFrameProps): JSX.Element {
  const { readOnly, diagnosis } = useEditor();
  const { suspects, isComparing } = useFindings();
  const isRecorded = card.kind !== "inserted";
  const isSuspect = isRecorded && suspects.some(({ step }) => step === card.index);
  const rows = (isRecorded && isComparing && diagnosis.comparison!.rows.get(card.index)) || [];
  const ownRow = rows.find(({ step }) => step !== undefined);
  const keyedOffer = useKeyedOffer(card, rows);
  const edited = card.entries.some(isEdit);
  const unused = card.fate === "behind" && edited;
  const isOutdated = card.history === "outdated";
  return (
    <div
      class={`card ${card.kind} ${card.fate}${edited ? " changed" : ""}${isOutdated ? " outdated" : ""}`}
      role="group"
      aria-label={title}
      data-card={card.key}
    >
      <KeyedOffer.Provider value={keyedOffer}>
        {rows
          .filter((row) => row !== ownRow)
          .map((row) => (
            <PassingTurn row={row} />
          ))}
        <div class="card-main" key="main">
          <div class="card-head">
            <h3
              data-key={`card:${card.key}`}
              tabIndex={-1}
              aria-describedby={isSuspect ? suspectNoteId(card.index) : undefined}
            >
              {title}
            </h3>
            {FATES[card.fate] && <span class={unused ? "badge warning" : "badge"}>{FATES[card.fate]}</span>}
            {card.entries.some(({ edit }) => isModelTurn(edit)) && (
              <span class="badge edited">By the model</span>
            )}
            {isOutdated && <span class="badge warning">Outdated</span>}
            {card.history === "kept" && <span class="badge good">Kept</span>}
            <SignBadges card={card} />
            {!readOnly && <span class="buttons end">{buttons}</span>}
          </div>
          {isRecorded && <NotesAbove card={card} />}
          {children}
          {isRecorded ? <NotesBelow card={card} /> : <MissingCalls card={card} />}
          <DisputedResults card={card} />
          {/* Below the boxes, so that they hold still when a rewrite takes the note away. */}
          <Outdated card={card} />
          <ModelTurn card={card} />
        </div>
        {ownRow && <PassingTurn row={ownRow} />}
      </KeyedOffer.Provider>
    </div>
  );
}
