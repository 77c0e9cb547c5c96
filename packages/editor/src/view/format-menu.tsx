import { FORMAT_NAMES } from "@tracemend/rows";
import type { JSX } from "preact";
import type { Session } from "../state/session.js";
import { useEditor } from "./context.js";

/** Picks the format whose rows the preview and the warnings are about. */
export function FormatMenu({ session }: { session: Session }): JSX.Element {
  const { setFormat } = useEditor();
  return (
    <label class="menu">
      <span>Rows for</span>
      <select
        value={session.format}
        onChange={({ currentTarget: { selectedIndex } }) => setFormat(FORMAT_NAMES[selectedIndex]!)}
      >
        {FORMAT_NAMES.map((name) => (
          <option value={name}>{name}</option>
        ))}
      </select>
    </label>
  );
}
