import type { Confirmation } from "@tracemend/core";
import type { JSX } from "preact";
import { fieldKey } from "../state/draft.js";
import { confirm, confirmRewritten } from "../state/marks.js";
import type { TurnKind } from "../state/new-kind.js";
import { useEditor } from "./context.js";
import { KEY, pressedBy } from "./keys.js";

interface StaleResultProps {
  mark: Confirmation;
  /** `asked again`: a person rewrote the result, and then changed its action once more. */
  state: "stale" | "still true" | "asked again";
  /** Set if a message became a call or the reverse, so that the recorded result cannot be still true. */
  answers: TurnKind | undefined;
  /** Opens the result's box. Undefined if that is open. */
  onRewrite: (() => void) | undefined;
}

const OTHER_KIND = {
  call: { note: "The user's reply cannot answer a call.", button: "Write the tool's result" },
  message: { note: "A tool's result cannot answer a message.", button: "Write the user's reply" },
};

/** Says that a result answers an action which has changed, and offers the ways on. */
export function StaleResult({ mark, state, answers, onRewrite }: StaleResultProps): JSX.Element {
  const { change } = useEditor();
  const key = fieldKey(mark.step, mark.field);
  const place = `confirm:${key}`;
  if (state === "asked again") {
    return (
      <div class="note warning choice">
        <span>The action changed after this was written.</span>
        <button
          type="button"
          data-key={place}
          {...pressedBy(KEY.keep)}
          onClick={() => change((draft) => confirmRewritten(draft, key), key)}
        >
          It is still true
        </button>
      </div>
    );
  }
  const isTrue = state === "still true";
  return (
    <div class={isTrue ? "note choice" : "note warning choice"}>
      <span>{answers ? OTHER_KIND[answers].note : "This answers the original action."}</span>
      {onRewrite && (
        <button type="button" onClick={onRewrite}>
          {answers ? OTHER_KIND[answers].button : "Rewrite it"}
        </button>
      )}
      {!answers && (
        <label title="This also keeps the later turns, up to your next change.">
          <input
            type="checkbox"
            data-key={place}
            aria-keyshortcuts={KEY.keep}
            checked={isTrue}
            onChange={() => change((draft) => confirm(draft, mark, !isTrue), place)}
          />
          It is still true
        </label>
      )}
    </div>
  );
}
