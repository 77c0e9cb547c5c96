import { counted, hidesOutcome, replayVerdict } from "@tracemend/core";
import type { JSX } from "preact";
import type { Session } from "../state/session.js";
import { useRunState, useEditor } from "./context.js";

const TONES = { passed: "good", failed: "fault", none: "" };

/** What an environment said of the run as it now stands. It shows wherever a value has one, with or without Run. */
export function Verdict({ session }: { session: Session }): JSX.Element | null {
  const { options, goTo } = useEditor();
  const hasRunNote = useRunState().kind !== "idle";
  const report = session.review.value.replay;
  if (!report || (report.verdict ? hidesOutcome(options) : hasRunNote)) return null;
  const { outcome, heading, details } = replayVerdict(report);
  const outdated = session.deck.cards.filter(({ history }) => history === "outdated");
  return (
    <div class={`note choice verdict ${TONES[outcome]}`}>
      <strong>{heading}</strong>
      <span>{details}</span>
      {outcome === "passed" && outdated[0] && (
        <button type="button" class="link" onClick={() => goTo(`card:${outdated[0]!.key}`)}>
          A pass does not vouch for {counted(outdated.length, "outdated turn")}
        </button>
      )}
    </div>
  );
}
