import { isModelTurn } from "@tracemend/core";
import type { ComponentChildren, JSX } from "preact";
import type { Card } from "../state/cards.js";
import { isEdit } from "../state/check-entry.js";
import { useWorkbench } from "./context.js";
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
  const { readOnly } = useWorkbench();
  const edited = card.entries.some(isEdit);
  const unused = card.fate === "behind" && edited;
  const isOutdated = card.history === "outdated";
  return (
    <div
      class={`card ${card.kind} ${card.fate}${edited ? " changed" : ""}${isOutdated ? " outdated" : ""}`}
      role="group"
      aria-label={title}
    >
      <div class="card-head">
        <h3 data-key={`card:${card.key}`} tabIndex={-1}>
          {title}
        </h3>
        {FATES[card.fate] && <span class={unused ? "badge warning" : "badge"}>{FATES[card.fate]}</span>}
        {card.entries.some(({ edit }) => isModelTurn(edit)) && <span class="badge edited">By the model</span>}
        {isOutdated && <span class="badge warning">Outdated</span>}
        {card.history === "kept" && <span class="badge good">Kept</span>}
        {!readOnly && <span class="buttons end">{buttons}</span>}
      </div>
      {children}
      <DisputedResults card={card} />
      {/* Below the boxes, so that they hold still when a rewrite takes the note away. */}
      <Outdated card={card} />
      <ModelTurn card={card} />
    </div>
  );
}
