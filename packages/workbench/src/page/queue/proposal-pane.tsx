import { type EditOptions, hidesOutcome, isFixEdit, proposalUse } from "@tracemend/core";
import type { EditorHandle } from "@tracemend/editor";
import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { progressOf, type Saved } from "../../protocol.js";
import type { QueueEntry, ShownProposal } from "../../queue-protocol.js";
import { idOf, linkTo, THE_LIST } from "../address.js";
import { fetchProposal } from "../api.js";
import type { Desk } from "../desk.js";
import { TracePane } from "../trace-pane.js";
import { useAnswer } from "../use-answer.js";
import { useKeys } from "../use-keys.js";
import type { WorkState } from "../work.js";

interface ProposalPaneProps {
  desk: Desk;
  entry: QueueEntry;
  /** Where it stands in the queue, in words. */
  place: string;
  notices: ComponentChildren;
  onSkip: (() => void) | undefined;
  onReject: () => void;
  onAccepted: (saved: Saved, before: Saved) => void;
}

const SOURCE_NAMES = { like: "Same fix", log: "From the log", model: "From a model" };

/** One proposal in the editor. Accepting it is a Submit like any other, and what is typed into it is a draft. */
export function ProposalPane(props: ProposalPaneProps): JSX.Element {
  const { desk, entry } = props;
  const { project, annotator } = desk;
  const { answer: proposal, failure } = useAnswer(fetchProposal, entry.id);
  const editor = useRef<EditorHandle>(null);
  const state = useRef<WorkState>();
  const before = useRef<Saved>();

  // The person's own work is on the screen until they have chosen between it and the proposal.
  const isFree = (): boolean => editor.current !== null && !state.current?.conflict && !state.current?.saving;
  const accept = (): void =>
    void (isFree() && editor.current!.submit({ asks: needsSecondLook(editor.current!, project.options) }));
  const edit = (): void => void (isFree() && editor.current!.showFirstEdit({ open: true }));
  const reject = (): void => void (editor.current && !state.current?.saving && props.onReject());
  // A key that is held down would decide proposals that nobody has seen.
  useKeys({ a: ({ repeat }) => repeat || accept(), e: edit, x: ({ repeat }) => repeat || reject() });
  const once = (decide: () => void) => (click: MouseEvent) => click.detail < 2 && decide();

  const header = (now?: WorkState): JSX.Element => (
    <>
      <div class="row head">
        <a href={linkTo(THE_LIST)}>‹ List</a>
        <h2>{idOf(entry.key)}</h2>
        {now?.drafted && !now.saving && <span class="quiet">Draft, not submitted</span>}
        <span class="quiet end">{props.place}</span>
        <button disabled={!props.onSkip} onClick={props.onSkip}>
          Skip <kbd aria-hidden>]</kbd>
        </button>
        <button disabled={!now} onClick={once(reject)}>
          Reject <kbd aria-hidden>X</kbd>
        </button>
        <button disabled={!now || !!now.conflict} onClick={edit}>
          Edit <kbd aria-hidden>E</kbd>
        </button>
        <button class="primary" disabled={!now || !!now.conflict} onClick={once(accept)}>
          Accept <kbd aria-hidden>A</kbd>
        </button>
      </div>
      <p class="why">
        <span class="badge edited">{entry.model ? `From ${entry.model}` : SOURCE_NAMES[entry.source]}</span>
        {proposal && !hidesOutcome(project.options) && (!now?.drafted || now.conflict) && (
          <Verdict {...proposal} />
        )}
        <span dir="auto">{entry.reason}</span>
      </p>
      {props.notices}
    </>
  );
  if (!proposal) {
    return (
      <>
        {header()}
        <p class="empty quiet">{failure ?? (project.environment ? "Running it…" : "Loading…")}</p>
      </>
    );
  }
  return (
    <TracePane
      id={{ key: entry.key, annotator }}
      proposal={proposal.value}
      editorRef={editor}
      desk={desk}
      header={header}
      onState={(id, next) => {
        state.current = next;
        if (next.saved.value.origin?.prediction !== entry.id || !next.saved.submitted)
          before.current = next.saved;
        desk.list.setProgress(id, progressOf(next.saved, next.drafted));
      }}
      onSubmitted={(saved) =>
        // They chose to keep their own work, and submitted that.
        saved.value.origin?.prediction === entry.id
          ? props.onAccepted(saved, before.current ?? saved)
          : props.onSkip?.()
      }
    />
  );
}

/**
 * Many proposals delete a detour that reaches no row, so Submit's question would cost every one a second key. It is
 * kept for a proposal that teaches nothing, that failed, or that the person changed.
 */
function needsSecondLook(editor: EditorHandle, options: EditOptions): boolean {
  const value = editor.value();
  const unused = editor.unusedEdits().filter(({ change }) => isFixEdit(change.edit));
  const teachesNothing = unused.length >= value.edits.filter(isFixEdit).length;
  const hasFailed = !hidesOutcome(options) && value.replay?.verdict?.passed === false;
  return teachesNothing || hasFailed || proposalUse(value) !== "unchanged";
}

/** The verdict on the proposal as it was made. Once it is changed, only the editor shows a verdict. */
function Verdict({ value, problem }: ShownProposal): JSX.Element {
  const { verdict } = value.replay ?? {};
  if (verdict) {
    return (
      <span class={verdict.passed ? "badge good" : "badge fault"}>
        {verdict.passed ? "Passes" : "Fails"} the verifier
      </span>
    );
  }
  if (problem) return <span class="note warning">No verdict: {problem}</span>;
  return <span class="badge">Not verified</span>;
}
