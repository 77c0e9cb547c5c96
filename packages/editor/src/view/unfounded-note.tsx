import type { JSX } from "preact";
import type { Session } from "../state/session.js";
import { unfoundedCalls } from "../state/unfounded.js";
import { useEditor } from "./context.js";
import { useDoubts } from "./use-doubts.js";
import { editName, valueList } from "./wording.js";

/** Warns of an edit that uses a value from nowhere. A verifier would pass it, since the value is the right one. */
export function UnfoundedNote({ session, now }: { session: Session; now: boolean }): JSX.Element | null {
  const { goTo } = useEditor();
  const [first, ...others] = useDoubts(session, unfoundedCalls, now);
  if (!first) return null;
  return (
    <p class="note warning unfounded">
      <button type="button" class="link" onClick={() => goTo(first.key)}>
        {editName(first.edit)}
      </button>{" "}
      uses <strong>{valueList(first.values)}</strong>, which stands nowhere earlier
      {others.length > 0 && ` (and ${others.length} more)`}. Add the step that finds it, or a model learns to
      guess.
    </p>
  );
}
