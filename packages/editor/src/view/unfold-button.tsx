import type { JSX } from "preact";
import { KEY, pressedBy } from "./keys.js";

interface UnfoldButtonProps {
  open: boolean;
  setOpen: (open: boolean) => void;
  children: string;
}

/** Shows the rest of a folded text or diff, or folds it again. */
export function UnfoldButton({ open, setOpen, children }: UnfoldButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class="link"
      aria-expanded={open}
      {...pressedBy(KEY.unfold)}
      onClick={() => setOpen(!open)}
    >
      {children}
    </button>
  );
}
