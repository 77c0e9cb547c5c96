import { counted, grouped } from "@tracemend/core";
import type { JSX } from "preact";
import { useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";
import { ALL_PROPOSALS, type QueueEntry, type QueuePage } from "../../queue-protocol.js";
import { currentAddress, go, idOf, linkTo, THE_LIST } from "../address.js";
import { fetchQueue } from "../api.js";
import type { Desk } from "../desk.js";
import { Grid, rangeAt } from "../list/grid.js";
import { useAnswer } from "../use-answer.js";
import { useKeys } from "../use-keys.js";
import { type Decision, isOwnWork, reject, takeBack } from "./decisions.js";
import { ProposalPane } from "./proposal-pane.js";

/** The decisions of this page, oldest first. They outlast the queue, so that one can be taken back after leaving it. */
const decisions: Decision[] = [];

interface QueuePaneProps {
  desk: Desk;
  queue: string;
  /** The id of the proposal in the address. */
  at: string | undefined;
}

/** The proposals that wait, beside the one that is shown. A decision goes on to the next. */
export function QueuePane({ desk, queue, at }: QueuePaneProps): JSX.Element {
  const { annotator, list, outbox } = desk;
  const [range, setRange] = useState(rangeAt(0));
  // The turn is part of the question, so that an answer from before a decision can be told from one after it.
  const [turn, nextTurn] = useReducer<number, void>((count) => count + 1, 0);
  const request = { annotator, queue, at, turn, ...range };
  const { answer, question, failure } = useAnswer<typeof request, QueuePage>(
    fetchQueue,
    request,
    list.version,
  );
  const [refusal, setRefusal] = useState<string>();
  const last = decisions.findLast((decision) => decision.annotator === annotator);
  // Until the server answers, its last answer may name a proposal that was just left or decided.
  const isAbout = question?.at === at || answer?.current?.entry.id === at;
  const current =
    isAbout && question?.turn === turn && question.queue === queue ? answer?.current : undefined;
  const goOn = (): void => {
    nextTurn();
    desk.refresh();
  };
  const show = (id: string | undefined): void => void (id && go({ proposal: id }, { replace: true }));
  useLayoutEffect(() => show(current?.entry.id), [current?.entry.id]);

  const isBusy = useRef(false);
  /** One at a time, so that a second press of a key cannot act on the same proposal. */
  const change = async (what: string, work: () => Promise<void>): Promise<void> => {
    if (isBusy.current) return;
    isBusy.current = true;
    setRefusal(undefined);
    await work().then(goOn, (error: Error) => setRefusal(`${what} ${error.message}`));
    isBusy.current = false;
  };
  const onReject = (entry: QueueEntry): void =>
    void change("It is not rejected.", async () => {
      const dropped = await reject(entry, annotator, outbox);
      decisions.push({ kind: "rejected", entry, annotator, queue, dropped });
    });
  const undo = (): void => {
    if (!last) return;
    void change("It is not taken back.", async () => {
      await takeBack(last, outbox);
      decisions.splice(decisions.indexOf(last), 1);
      if (currentAddress().queue) go({ queue: last.queue, proposal: last.entry.id }, { replace: true });
    });
  };
  const [next, previous] = [() => show(current?.next), () => show(current?.previous)];
  useKeys({ "]": next, J: next, "[": previous, K: previous, z: ({ repeat }) => repeat || undo() });

  const notices = (
    <>
      <div class="notices" role="status">
        {last && (
          <p class="note good row">
            <span>
              {last.kind === "accepted" ? "Accepted" : "Rejected"} the proposal for{" "}
              <strong>{idOf(last.entry.key)}</strong>
              {last.kind === "rejected" &&
                last.dropped.some(({ value }) => isOwnWork(value!)) &&
                ", with your changes to it"}
              .
            </span>
            <button class="link" onClick={undo}>
              Take it back <kbd aria-hidden>Z</kbd>
            </button>
          </p>
        )}
      </div>
      <div class="notices" role="alert">
        {(refusal ?? failure) && <p class="note fault">{refusal ?? failure}</p>}
      </div>
    </>
  );
  const [entries, offset] = [answer?.entries ?? [], question?.offset ?? 0];
  const showRow = (index: number): void => show(entries[index - offset]?.id);
  return (
    <>
      <section class="list narrow" aria-label="Queue">
        <div class="row tools">
          <strong>
            {answer && `${counted(answer.total, "proposal")}${answer.isPartial ? " so far" : ""}`}
          </strong>
          <span class="quiet title">{queueTitle(queue)}</span>
        </div>
        <div class="tables">
          <Grid
            id="proposals"
            label="Proposals"
            columns="minmax(0, 1fr) 60px"
            headings={["Trace", "Source"].map((name) => (
              <div role="columnheader">{name}</div>
            ))}
            view={queue}
            total={answer?.total ?? 0}
            rows={entries}
            offset={offset}
            cells={({ key, source }) => [
              <div role="gridcell">
                <span class="id">{idOf(key)}</span>
              </div>,
              <div role="gridcell" class="quiet">
                {source}
              </div>,
            ]}
            isCurrent={({ id }) => id === current?.entry.id}
            cursor={answer?.current?.index ?? 0}
            onCursor={showRow}
            onOpen={showRow}
            onRange={setRange}
          />
        </div>
      </section>
      <section class="open" aria-label="Proposal">
        {current ? (
          <ProposalPane
            key={`${current.entry.id} ${annotator}`}
            desk={desk}
            entry={current.entry}
            place={`${grouped(current.index + 1)} of ${grouped(answer!.total)}`}
            notices={notices}
            onSkip={current.next ? next : undefined}
            onReject={() => onReject(current.entry)}
            onAccepted={(saved, before) => {
              decisions.push({ kind: "accepted", entry: current.entry, annotator, queue, saved, before });
              goOn();
            }}
          />
        ) : (
          <>
            {notices}
            {answer?.total === 0 ? (
              <div class="empty">
                <h2>
                  {answer.isPartial ? "No proposal waits in the traces searched so far" : "No proposal waits"}
                </h2>
                <p class="quiet">
                  Proposals come from <code>tracemend suggest</code>, from a fix that you submit, and with{" "}
                  <code>--model</code> from a model.
                </p>
                {answer.isPartial && <button onClick={() => nextTurn()}>Search on</button>}
                <a href={linkTo(THE_LIST)}>Back to the list</a>
              </div>
            ) : (
              <p class="empty quiet">Loading…</p>
            )}
          </>
        )}
      </section>
    </>
  );
}

function queueTitle(queue: string): string {
  if (queue === ALL_PROPOSALS) return "";
  return idOf(queue)
    .replace(/^trace:/, "for ")
    .replace(/^like:/, "like ");
}
