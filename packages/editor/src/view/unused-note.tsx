import { counted } from "@tracemend/core";
import type { JSX } from "preact";
import type { Session } from "../state/session.js";
import { useAtPause } from "./at-pause.js";
import { useEditor } from "./context.js";
import { editName, whyUnused } from "./wording.js";

function unusedIn({ review, rows }: Session): { key: string; name: string; why: string }[] {
  return rows.unused.map((one) => ({
    key: review.entries.find(({ edit }) => edit === one.change.edit)!.key,
    name: editName(one.change.edit),
    why: whyUnused(one),
  }));
}

/** Names the edits that reach no row in the picked format. With `explains`, it says why for the first. */
export function UnusedNote({
  session,
  explains,
}: {
  session: Session;
  explains: boolean;
}): JSX.Element | null {
  const { goTo } = useEditor();
  const unused = useAtPause(session, () => unusedIn(session), explains);
  if (unused.length === 0) return null;
  return (
    <div class="note warning choice">
      <strong>{counted(unused.length, "edit")} will not be learned:</strong>
      {unused.slice(0, 4).map(({ key, name }) => (
        <button type="button" class="link" onClick={() => goTo(key)}>
          {name}
        </button>
      ))}
      {unused.length > 4 && <span>and {unused.length - 4} more</span>}
      {explains && <p class="why">{unused[0]!.why}</p>}
    </div>
  );
}
