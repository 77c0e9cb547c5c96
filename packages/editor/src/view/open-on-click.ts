import { useLayoutEffect, useRef } from "preact/hooks";

/** A double click selects a word, so a click opens a field only once no second one has followed. */
const SECOND_CLICK_MS = 280;

/** The word that was clicked, and how often it stands in the text before that place. */
export interface ClickedWord {
  word: string;
  earlier: number;
}

interface ClickHandlers {
  onMouseDown: () => void;
  onClick: (event: MouseEvent) => void;
}

/** Handlers for a text that opens on a plain click, and stays as it is when part of it is selected. */
export function useOpenOnClick(open: (clicked: ClickedWord | undefined) => void): ClickHandlers {
  const waiting = useRef<AbortController>();
  const cancel = (): void => waiting.current?.abort();
  useLayoutEffect(() => cancel, []);
  return {
    onMouseDown: cancel,
    onClick({ target, detail }) {
      const text = (target as Element).closest(".text");
      if (detail > 1 || (target as Element).closest("button")) return;
      const root = (target as Element).getRootNode() as ShadowRoot & Partial<Pick<Document, "getSelection">>;
      // Chromium hides a selection in a shadow root from the document, and the other browsers lack this method.
      const selection = root.getSelection?.() ?? document.getSelection();
      if (selection?.toString()) return;
      const clicked = text && selection ? wordAt(selection, text) : undefined;
      const { signal } = (waiting.current = new AbortController());
      const openNow = (): void => {
        if (signal.aborted) return;
        cancel();
        open(clicked);
      };
      setTimeout(openNow, SECOND_CLICK_MS);
      // A letter that is typed meanwhile is meant for the box. As a command, it could delete the step.
      const onKey = (event: Event): void => {
        if ((event as KeyboardEvent).key.length > 1) return;
        event.stopPropagation();
        openNow();
      };
      root.addEventListener("keydown", onKey, { capture: true, signal });
    },
  };
}

function wordAt({ focusNode, focusOffset }: Selection, text: Element): ClickedWord | undefined {
  if (!focusNode || !text.contains(focusNode)) return undefined;
  const range = new Range();
  range.setStart(text, 0);
  range.setEnd(focusNode, focusOffset);
  const start = range.toString().search(/[\p{L}\p{N}_]{0,40}$/u);
  const word = /^[\p{L}\p{N}_]{1,80}/u.exec(text.textContent.slice(start))?.[0];
  return word ? { word, earlier: text.textContent.slice(0, start).split(word).length - 1 } : undefined;
}

/** Where that word starts in a box, whose text may be laid out otherwise than the one that was clicked. */
export function caretAt({ word, earlier }: ClickedWord, text: string): number {
  const parts = text.split(word);
  return parts.slice(0, Math.max(1, Math.min(earlier + 1, parts.length - 1))).join(word).length;
}
