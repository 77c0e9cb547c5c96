import { useLayoutEffect, useRef } from "preact/hooks";

/** What each key does, by its `KeyboardEvent.key`. */
export type KeyCommands = Partial<Record<string, ((event: KeyboardEvent) => void) | false>>;

const TEXT_BOX = "textarea, input:not([type=checkbox], [type=radio])";

/** Keys that work anywhere in the page, the editor included, except in a text box or a dialog. */
export function useKeys(commands: KeyCommands): void {
  const latest = useRef(commands);
  latest.current = commands;
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const { key, ctrlKey, metaKey, altKey } = event;
      const command = latest.current[key];
      // Some layouts type a bracket with AltGr, which Windows reports as Ctrl and Alt.
      if (!command || ((ctrlKey || metaKey || altKey) && !event.getModifierState("AltGraph"))) return;
      const target = event.composedPath()[0] as Element;
      // In a menu, letters and arrows pick an option.
      const takesKey = /^([a-z]|Arrow.*)$/i.test(key) ? `${TEXT_BOX}, select` : TEXT_BOX;
      if (target.matches(takesKey) || target.closest("dialog")) return;
      // A list moves its own cursor.
      if (/^([jk]|Arrow(Up|Down))$/.test(key) && target.matches("[role=grid]")) return;
      event.preventDefault();
      event.stopPropagation();
      command(event);
    };
    // The editor lets no key bubble out.
    addEventListener("keydown", onKeyDown, { capture: true });
    return () => removeEventListener("keydown", onKeyDown, { capture: true });
  }, []);
}
