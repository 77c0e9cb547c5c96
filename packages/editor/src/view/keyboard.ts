import { plainKeyCommand, switchBox } from "./navigation.js";

export interface Commands {
  travel: (direction: "undo" | "redo") => void;
  submit: (() => void) | undefined;
  run: (() => void) | undefined;
}

/** Outside a shadow root these events seem to come from a plain element, so a page takes them for hotkeys. */
const KEPT_INSIDE = ["keydown", "keyup", "keypress", "copy", "cut", "paste"];

export function listenToKeys(root: ShadowRoot, { travel, submit, run }: Commands): void {
  for (const type of KEPT_INSIDE) root.addEventListener(type, (event) => event.stopPropagation());

  const commandOf = (event: KeyboardEvent): (() => void) | undefined => {
    if (event.isComposing || root.querySelector("dialog[open]")) return undefined;
    if (event.altKey && !event.shiftKey && /^Arrow(Up|Down)$/.test(event.key)) {
      return () => switchBox(root, event.key === "ArrowDown");
    }
    if (event.altKey && event.key === "Enter") return run;
    if (event.altKey) return undefined;
    if (!event.ctrlKey && !event.metaKey) return plainKeyCommand(root, event);
    const key = event.key.toLowerCase();
    if (key === "z") return () => travel(event.shiftKey ? "redo" : "undo");
    if (key === "y" && event.ctrlKey) return () => travel("redo");
    return key === "enter" ? submit : undefined;
  };
  root.addEventListener("keydown", (event) => {
    if (repeatsSubmit(event as KeyboardEvent)) return event.preventDefault();
    const command = commandOf(event as KeyboardEvent);
    if (!command) return;
    event.preventDefault();
    command();
  });

  // The second click of a double click would answer the question that the first one raised.
  const ignoreSecondClick = (event: Event): void => {
    if ((event as MouseEvent).detail > 1 && isSubmitButton(event.target)) event.stopPropagation();
  };
  root.addEventListener("click", ignoreSecondClick, { capture: true });

  // Undo also comes from a menu, and from layouts on which the key is not called Z.
  root.addEventListener("beforeinput", (event) => {
    const { inputType } = event as InputEvent;
    if (inputType !== "historyUndo" && inputType !== "historyRedo") return;
    event.preventDefault();
    travel(inputType === "historyUndo" ? "undo" : "redo");
  });
}

const isSubmitButton = (target: EventTarget | null): boolean =>
  (target as Element).matches(".bar button.primary");

/** A key that is held down would pass "Submit anyway", and then submit the traces that follow. */
function repeatsSubmit({ repeat, key, ctrlKey, metaKey, target }: KeyboardEvent): boolean {
  return repeat && key === "Enter" && (ctrlKey || metaKey || isSubmitButton(target));
}
