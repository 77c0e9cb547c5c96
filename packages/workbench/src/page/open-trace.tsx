import { grouped } from "@tracemend/core";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { isWithdrawn, type Position, progressOf, type View } from "../protocol.js";
import { ALL_PROPOSALS } from "../queue-protocol.js";
import { currentAddress, FIRST_TO_DO, go, idOf, linkTo, openTrace, THE_LIST } from "./address.js";
import { fetchList, fetchPosition, withdraw } from "./api.js";
import type { Desk } from "./desk.js";
import { withCondition } from "./list/filter-text.js";
import type { List } from "./list/use-list.js";
import { AskModelDialog } from "./queue/ask-model-dialog.js";
import { OfferLink, useOffer } from "./queue/offers.js";
import { TracePane } from "./trace-pane.js";
import { useAnswer } from "./use-answer.js";
import { useKeys } from "./use-keys.js";
import type { WorkState } from "./work.js";

interface OpenTraceProps {
  traceKey: string;
  view: View;
  desk: Desk;
  /** Called with the trace's index in the view. */
  onIndex: (index: number) => void;
}

interface Submission {
  key: string;
  revision: number;
}

/** The open trace, with its place in the view and the way to its neighbours. */
export function OpenTrace(props: OpenTraceProps): JSX.Element {
  const { traceKey: key, view, desk } = props;
  const { project, list, annotator } = desk;
  const { position, failure, step } = usePosition(key, view, list);
  const [lastSubmission, setLastSubmission] = useState<Submission>();
  const [withdrawalFailure, setWithdrawalFailure] = useState<string>();
  useLayoutEffect(() => setLastSubmission(undefined), [annotator]);
  useLayoutEffect(() => {
    if (position?.index !== undefined) props.onIndex(position.index);
  }, [position?.index, key]);
  const [next, previous] = [() => step("next"), () => step("previous")];

  // A proposal repairs a trace, so none is offered to somebody who is to put errors in.
  const isRepair = project.options.intent !== "corrupt";
  const sameFix = useOffer("like", isRepair ? lastSubmission?.key : undefined, annotator, lastSubmission);
  const proposed = useOffer("trace", isRepair ? key : undefined, annotator, list.version);
  const [isAsking, setAsking] = useState(false);
  const ask = isRepair && project.model !== undefined && (() => setAsking(true));
  const openQueue = (): void => go({ ...THE_LIST, queue: (sameFix ?? proposed)?.queue ?? ALL_PROPOSALS });
  useKeys({ "]": next, J: next, "[": previous, K: previous, m: ask, q: isRepair && openQueue });

  const takeBack = async ({ key, revision }: Submission): Promise<void> => {
    try {
      const { conflict } = await withdraw({ key, annotator }, revision);
      openTrace(key);
      desk.refresh();
      if (conflict) throw new Error("It was submitted again elsewhere. Look at that version first.");
      setWithdrawalFailure(undefined);
      setLastSubmission(undefined);
    } catch (error) {
      setWithdrawalFailure(`${idOf(key)} is not withdrawn. ${(error as Error).message}`);
    }
  };
  const header = (state: WorkState | undefined): JSX.Element => (
    <>
      <div class="row head">
        <a href={linkTo(THE_LIST)}>‹ List</a>
        <h2>{idOf(key)}</h2>
        <span class="quiet" role="status">
          {stateWords(state)}
        </span>
        {state?.saved.submitted && !state.conflict && (
          <button class="link" onClick={() => void takeBack({ key, revision: state.saved.revision })}>
            Withdraw
          </button>
        )}
        {proposed && <OfferLink offer={proposed} hasKey={!sameFix} />}
        <span class="quiet end">
          {position &&
            (position.index === undefined
              ? "Not in this view"
              : `${grouped(position.index + 1)} of ${grouped(position.total)}`)}
        </span>
        {ask && (
          <button onClick={ask}>
            Ask the model <kbd aria-hidden>M</kbd>
          </button>
        )}
        <button disabled={position && !position.previous} onClick={previous}>
          Previous <kbd aria-hidden>[</kbd>
        </button>
        <button disabled={position && !position.next} onClick={next}>
          Next <kbd aria-hidden>]</kbd>
        </button>
      </div>
      <div class="notices" role="status">
        {lastSubmission && (lastSubmission.key !== key || sameFix) && (
          <p class="note good row">
            <span>
              Submitted <strong>{idOf(lastSubmission.key)}</strong>.
            </span>
            <button class="link" onClick={() => void takeBack(lastSubmission)}>
              Withdraw it
            </button>
            {sameFix && <OfferLink offer={sameFix} hasKey />}
          </p>
        )}
        {withdrawalFailure && (
          <p class="note fault row">
            <span>{withdrawalFailure}</span>
            <button class="link" onClick={() => setWithdrawalFailure(undefined)}>
              Dismiss
            </button>
          </p>
        )}
      </div>
    </>
  );
  const isMissing = position && !position.row;
  const isThere = position ? !isMissing : list.indexing.done || list.rows.some((row) => row.key === key);
  return (
    <section class="open" aria-label="Trace">
      {key === FIRST_TO_DO ? (
        <FirstToDo view={view} version={list.version} />
      ) : isThere || failure ? (
        <TracePane
          key={key}
          id={{ key, annotator }}
          desk={desk}
          header={header}
          onState={(id, { saved, drafted }) => list.setProgress(id, progressOf(saved, drafted))}
          onSubmitted={({ revision }) => {
            setLastSubmission({ key, revision });
            next();
          }}
        />
      ) : (
        <p class="empty quiet">
          {isMissing && position.indexing.done
            ? `The input has no such version of the trace ${idOf(key)}. Has it changed, or is it in another file?`
            : "Looking for the trace…"}
        </p>
      )}
      {isAsking && <AskModelDialog traceKey={key} model={project.model!} onClose={() => setAsking(false)} />}
    </section>
  );
}

interface Placed {
  /** Undefined until the server has answered for this trace and view. */
  position: Position | undefined;
  failure: string | undefined;
  step: (to: "next" | "previous") => void;
}

/** Work on the trace does not reload this, so Submit goes to the trace that was next when it opened. */
function usePosition(key: string, view: View, { indexing }: List): Placed {
  const question = key === FIRST_TO_DO ? undefined : { ...view, key };
  const { answer, isCurrent, failure } = useAnswer(fetchPosition, question, JSON.stringify(indexing));
  const position = isCurrent ? answer : undefined;
  const steps = useRef(Promise.resolve());
  /** Keys that are pressed faster than the server answers count one after the other. */
  const step = (to: "next" | "previous"): void => {
    const take = async (): Promise<void> => {
      const from = currentAddress().trace;
      if (from === undefined) return;
      const known = from === key && position?.[to] ? position : await fetchPosition({ ...view, key: from });
      if (known[to] && currentAddress().trace === from) openTrace(known[to].key);
    };
    // The trace's own notice tells of an outage.
    steps.current = steps.current.then(take).catch(() => {});
  };
  return { position, failure, step };
}

/** Goes on to the first trace of the view that is not submitted, or else to the first. */
function FirstToDo({ view, version }: { view: View; version: string }): JSX.Element {
  const find = async (): Promise<void> => {
    const filter = withCondition(view.filter ?? "", "status=todo,draft,withdrawn");
    const toDo = await fetchList({ ...view, filter, limit: 1 });
    if (!toDo.rows[0] && !toDo.indexing.done) return;
    const first = toDo.rows[0] ?? (await fetchList({ ...view, limit: 1 })).rows[0];
    if (currentAddress().trace === FIRST_TO_DO) go({ trace: first?.key }, { replace: true });
  };
  const { failure } = useAnswer(find, view, version);
  return <p class="empty quiet">{failure ?? "Looking for a trace…"}</p>;
}

function stateWords(state: WorkState | undefined): string {
  if (!state) return "Loading…";
  const { saved, drafted, saving, failure } = state;
  if (failure) return "Not saved";
  if (saving) return "Saving…";
  if (drafted) return "Draft, not submitted";
  return saved.submitted ? "Submitted" : isWithdrawn(saved) ? "Withdrawn, not exported" : "";
}
