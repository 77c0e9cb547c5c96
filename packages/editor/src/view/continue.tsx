import { counted, type Edit, isAccepted, isModelTurn } from "@tracemend/core";
import type { Continuation } from "@tracemend/replay";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type ContinueRequest, isBusy } from "../state/runs.js";
import type { Session } from "../state/session.js";
import { useRunState, useEditor } from "./context.js";

const isOpenTurn = (edit: Edit): boolean => isModelTurn(edit) && !isAccepted(edit);

/** The bar's row for a model: Continue or Stop, and the box in which a person answers it. */
export function ContinueControls({ session }: { session: Session }): JSX.Element | null {
  const { trace, model, options } = useEditor();
  const state = useRunState();
  const [reply, setReply] = useState("");
  const [playsUser, setPlaysUser] = useState(false);
  const { edits } = session.review.value;
  // A reply stays in its box until the trace holds it.
  const replies = edits.filter((edit) => edit.op === "insert" && edit.resultWriter === "person").length;
  useLayoutEffect(() => setReply(""), [replies]);
  if (!model || options.intent === "corrupt") return null;

  const goOn = (request: ContinueRequest): void =>
    model.continue({ ...request, ...(playsUser && { user: "person" }) });
  const hasAnswered = edits.some((edit) => edit.step === null && isModelTurn(edit));
  const isChat = trace.format.turnText !== undefined;
  const needsUser = state.kind === "continued" && state.result.ending === "needs_user";
  const send = (): void => void (reply.trim() && goOn({ userReply: reply }));
  if (state.kind === "continuing") {
    return (
      <div class="controls model">
        <Words />
        <button type="button" data-key="continue" onClick={model.stop}>
          Stop
        </button>
      </div>
    );
  }
  return (
    <div class="controls model">
      {isChat && (hasAnswered || needsUser) && (
        <>
          <textarea
            aria-label="Answer as the user"
            placeholder="Answer as the user"
            dir="auto"
            rows={1}
            value={reply}
            onInput={(event) => setReply(event.currentTarget.value)}
          />
          <button type="button" disabled={!reply.trim()} aria-disabled={isBusy(state)} onClick={send}>
            Send
          </button>
        </>
      )}
      {isChat && model.hasSimulatedUser && (
        <label class="quiet">
          <input type="checkbox" checked={playsUser} onChange={() => setPlaysUser(!playsUser)} />I answer as
          the user
        </label>
      )}
      {edits.some(isOpenTurn) && (
        <button
          type="button"
          title="Replaces the model's turns after the last one that you wrote or accepted"
          aria-disabled={isBusy(state)}
          onClick={() => goOn({ fresh: true })}
        >
          Write again
        </button>
      )}
      {!hasAnswered && (
        <button
          type="button"
          data-key="continue"
          title="A model writes on from your last edit, in place of the outdated turns"
          aria-disabled={isBusy(state)}
          onClick={() => goOn({})}
        >
          Continue
        </button>
      )}
    </div>
  );
}

/** The turn that the model is writing, kept scrolled to its end. */
function Words(): JSX.Element {
  const { model } = useEditor();
  const [words, setWords] = useState("");
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    model!.watch(setWords);
    return () => model!.watch(undefined);
  }, []);
  useLayoutEffect(() => element.current!.scrollTo(0, element.current!.scrollHeight), [words]);
  return (
    <div class="words text code" dir="auto" ref={element}>
      {words || <span class="quiet">Waiting for the model…</span>}
    </div>
  );
}

const ENDINGS: Record<NonNullable<Continuation["ending"]>, string> = {
  answered: "",
  finished: "The run is finished, and has no outdated turn to write anew.",
  needs_user: "The run waits for the user's reply.",
  aborted: "It was stopped.",
  max_turns: "That is its limit. Continue lets it go on.",
  max_tokens: "Its next turn reached the limit of tokens, and was dropped.",
  context_overflow: "The run no longer fits its context.",
  refusal: "It refused to go on.",
  bad_call: "Its next call was not valid, and was dropped.",
  empty: "Its next turn was empty.",
};

/** How a model's continuation ended, if nothing broke. */
export function Continued({ result: { ending, detail, turns } }: { result: Continuation }): JSX.Element {
  const { goTo } = useEditor();
  const isUsual = ending === "answered" || ending === "finished" || ending === "needs_user";
  return (
    <div class={`note choice ran${isUsual ? "" : " warning"}`}>
      <span>
        The model wrote {counted(turns, "turn")}. {ending && ENDINGS[ending]} {detail}
      </span>
      {turns > 0 && (
        <button type="button" class="link" onClick={() => goTo("accept")}>
          Go to its first turn
        </button>
      )}
    </div>
  );
}
