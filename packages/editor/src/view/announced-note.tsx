import type { JSX } from "preact";
import { announcedCalls } from "../state/announced.js";
import type { Session } from "../state/session.js";
import { StepLink } from "./diagnosis/step-link.js";
import { useDoubts } from "./use-doubts.js";
import { valueList } from "./wording.js";

/** Warns of a call that no longer does what the agent said. A verifier would pass it, since the call is right. */
export function AnnouncedNote({ session, now }: { session: Session; now: boolean }): JSX.Element | null {
  const [first] = useDoubts(session, announcedCalls, now);
  if (!first) return null;
  return (
    <p class="note warning announced">
      <StepLink step={first.step} /> tells the user <strong>{valueList(first.values)}</strong>, which the call
      in step {first.edit.step! + 1} no longer uses. Mend that message too, or a model learns to say one thing
      and do another.
    </p>
  );
}
