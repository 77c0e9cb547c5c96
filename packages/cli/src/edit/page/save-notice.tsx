import type { JSX } from "preact";
import type { SaveState } from "./open-trace.js";

const WORDS: Record<SaveState["kind"], string> = {
  untouched: "",
  draft: "Draft, not submitted",
  saving: "Saving…",
  saved: "Saved",
  failed: "Not saved",
  conflict: "Not saved",
};

export const saveWords = ({ kind }: SaveState): string => WORDS[kind];

export function SaveNotice({ state }: { state: SaveState }): JSX.Element {
  return (
    <div role="alert">
      {state.kind === "failed" && <p class="note fault">{state.message}</p>}
      {state.kind === "conflict" && (
        <div class="note warning row">
          <span>
            <strong>Not saved.</strong> Since you began, this trace was saved elsewhere under your name
            (edits: {state.theirs.value.edits.length}).
          </span>
          <button class="end" onClick={state.takeTheirs}>
            Discard mine and show that
          </button>
          <button onClick={state.keepMine}>Replace it with mine</button>
        </div>
      )}
    </div>
  );
}
