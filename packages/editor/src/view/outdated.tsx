import type { JSX } from "preact";
import { type Card, stepOf } from "../state/cards.js";
import { keep } from "../state/marks.js";
import { useEditor } from "./context.js";
import { KEY, pressedBy } from "./keys.js";

/** Says that a turn was written for another history, and lets a person keep it. */
export function Outdated({ card }: { card: Card }): JSX.Element | null {
  const { readOnly, change } = useEditor();
  const { history, mark } = card;
  if (history === undefined) return null;
  const step = stepOf(card);
  const place = `keep:${card.key}`;
  const button = (text: string, reach: Card["mark"], key?: string): JSX.Element | false =>
    !readOnly && (
      <button
        type="button"
        data-key={key}
        {...pressedBy(reach === "rest" ? KEY.keepRest : KEY.keep)}
        onClick={() => change((draft) => keep(draft, step, reach), place)}
      >
        {text}
      </button>
    );
  if (history === "kept") {
    return mark === undefined ? null : (
      <div class="note good choice standing">
        <span>{mark === "rest" ? "Kept, with all that follows up to the next change." : "Kept."}</span>
        {button("Do not keep", undefined, place)}
      </div>
    );
  }
  return (
    <div class="note warning choice standing">
      <span>
        {history === "outdated"
          ? "Written before your change. It is not learned unless you rewrite or keep it."
          : "The thought was written before your change, so rows leave it out."}
      </span>
      {button("Keep", "turn", place)}
      {history === "outdated" && step !== null && button("The rest still holds", "rest")}
    </div>
  );
}
