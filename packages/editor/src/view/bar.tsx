import { counted, type Edit, isModelTurn, isRealResult } from "@tracemend/core";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { isEdit } from "../state/check-entry.js";
import { isBusy } from "../state/runs.js";
import type { Session } from "../state/session.js";
import { useRunState, useEditor } from "./context.js";
import { ContinueControls } from "./continue.js";
import { FormatMenu } from "./format-menu.js";
import { KEY, pressedBy } from "./keys.js";
import { Preview } from "./preview/preview.js";
import { RunNote } from "./run-note.js";
import { AnnouncedNote } from "./announced-note.js";
import { UnfoundedNote } from "./unfounded-note.js";
import { UnusedNote } from "./unused-note.js";
import { Verdict } from "./verdict.js";
import { editName, sentence } from "./wording.js";

export interface BarProps {
  session: Session;
  /** What an attempt to submit ran into. A `question` is about a doubtful edit or a failed run, and is asked once. */
  stoppedBy: "problems" | "question" | undefined;
  onSubmit: (() => void) | undefined;
}

/** Stays in view under the cards, where its height can change without moving the text being typed. */
export function Bar({ session, stoppedBy, onSubmit }: BarProps): JSX.Element {
  const { readOnly, goTo, travel, run, canVerify } = useEditor();
  const isRunning = isBusy(useRunState());
  const [previewing, setPreviewing] = useState(false);
  const { review, history, deck } = session;
  const { faults, value, entries } = review;
  const last = deck.cards.find(({ endsRow }) => endsRow);
  const edits = entries.filter(isEdit);
  const realResults = value.edits.filter(isRealResult).length;
  const modelTurns = value.edits.filter(isModelTurn).length;
  const ownEdits = value.edits.filter(({ writer }) => !writer).length;
  const visits = useRef(0);
  const visit = (): void => goTo(edits[visits.current++ % edits.length]!.key);
  const linkTo = (edit: Edit, key: string): JSX.Element => (
    <button type="button" class="link" onClick={() => goTo(key)}>
      {editName(edit)}
    </button>
  );
  return (
    <div class="bar">
      <div role="alert">
        {stoppedBy === "problems" && faults.length > 0 && (
          <div class="note fault">
            <strong>Mend {faults.length === 1 ? "this" : "these"} before you submit.</strong>
            <ul>
              {faults.slice(0, 4).map(({ problem, entry, key }) => (
                <li>
                  {entry && linkTo(entry.edit, key ?? entry.key)} {sentence(problem)}
                </li>
              ))}
              {faults.length > 4 && <li>And {faults.length - 4} more.</li>}
            </ul>
          </div>
        )}
        {(!isRunning || stoppedBy) && <UnusedNote session={session} explains={stoppedBy === "question"} />}
        <UnfoundedNote session={session} now={stoppedBy === "question"} />
        <AnnouncedNote session={session} now={stoppedBy === "question"} />
        <RunNote session={session} />
        <Verdict session={session} />
      </div>
      <ContinueControls session={session} />
      <div class="controls">
        {!readOnly &&
          (["undo", "redo"] as const).map((direction) => (
            <button
              type="button"
              disabled={(direction === "undo" ? history.past : history.future).length === 0}
              title={direction === "undo" ? "Ctrl+Z" : "Ctrl+Shift+Z"}
              onClick={() => travel(direction)}
            >
              {direction === "undo" ? "Undo" : "Redo"}
            </button>
          ))}
        <span class="summary" role="status">
          {ownEdits === 0 ? "No edits" : counted(ownEdits, "edit")}
          {realResults > 0 && `, ${counted(realResults, "real result")}`}
          {modelTurns > 0 && `, ${counted(modelTurns, "model turn")}`}
          {value.labels?.steps[0] && `, ${counted(value.labels.steps.length, "step")} labelled`}
          {faults.length > 0 && `, ${faults.length} to mend`}
        </span>
        {edits.length > 0 && (
          <button type="button" class="link" {...pressedBy(KEY.nextEdit)} onClick={visit}>
            Next edit
          </button>
        )}
        {last && (
          <button type="button" class="link" onClick={() => goTo(`card:${last.key}`)}>
            Row ends at {last.kind === "inserted" ? "a new step" : `step ${last.index + 1}`}
          </button>
        )}
        <span class="end">
          <FormatMenu session={session} />
        </span>
        <button type="button" onClick={() => setPreviewing(true)}>
          Preview
        </button>
        {run && (
          <button
            type="button"
            data-key="run"
            {...pressedBy(KEY.run)}
            aria-disabled={isRunning}
            onClick={() => run({})}
          >
            Run
          </button>
        )}
        {run && canVerify && (
          <button
            type="button"
            {...pressedBy(KEY.verify)}
            aria-disabled={isRunning}
            onClick={() => run({ verify: true })}
          >
            Verify
          </button>
        )}
        {onSubmit && (
          <button type="button" class="primary" title="Ctrl+Enter" onClick={onSubmit}>
            {stoppedBy === "question" ? "Submit anyway" : "Submit"}
          </button>
        )}
      </div>
      {previewing && <Preview session={session} onClose={() => setPreviewing(false)} />}
    </div>
  );
}
