import { useMemo } from "preact/hooks";
import type { Subject } from "../state/check-entry.js";
import type { Diagnosis } from "../state/diagnosis.js";
import type { Review } from "../state/review.js";
import type { Session } from "../state/session.js";
import { useAtPause } from "./at-pause.js";
import { useEditor } from "./context.js";

/** What `find` makes of the edits, worked out once for each state of them, in a pause of the typing or `now`. */
export function useDoubts<Doubt>(
  session: Session,
  find: (subject: Subject, review: Review, diagnosis: Diagnosis) => Doubt[],
  now: boolean,
): Doubt[] {
  const { diagnosis } = useEditor();
  const { subject, review } = session;
  const work = useMemo(() => {
    let found: Doubt[] | undefined;
    return () => (found ??= find(subject, review, diagnosis));
  }, [review]);
  return useAtPause(session, work, now);
}
