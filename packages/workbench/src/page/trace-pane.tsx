import { type EditOptions, restoreTrace } from "@tracemend/core";
import {
  type EditorHandle,
  type EditorValue,
  mountEditor,
  type MountOptions,
  pickedFormat,
} from "@tracemend/editor";
import type { ComponentChildren, JSX, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Saved } from "../protocol.js";
import { continueWithModel, fetchPassingRuns, fetchTrace, keepTrying, runCalls, type WorkId } from "./api.js";
import { ConflictNotice, OtherVersion } from "./conflict.js";
import type { Desk } from "./desk.js";
import { sameValue, Work, type WorkState } from "./work.js";

interface TracePaneProps {
  id: WorkId;
  /** A proposal to show, which Submit accepts. Beside work of the annotator's own, it is shown as a conflict. */
  proposal?: EditorValue;
  /** Gets the editor once it is there. */
  editorRef?: RefObject<EditorHandle>;
  desk: Desk;
  /** Makes the heading from the state of the work, which is undefined while it loads. */
  header: (state: WorkState | undefined) => ComponentChildren;
  onState: (id: WorkId, state: WorkState) => void;
  onSubmitted: (saved: Saved) => void;
}

type Subject = Pick<MountOptions, "trace" | "options" | "tools" | "passingRuns">;

async function fetchSubject(key: string, options: EditOptions): Promise<Subject> {
  const [{ source, readAs, tools }, passing] = await Promise.all([
    fetchTrace(key),
    // A trace can be mended without them.
    fetchPassingRuns(key).catch(() => []),
  ]);
  const passingRuns = passing.map((run) => restoreTrace(run.source, run.readAs));
  return { trace: restoreTrace(source, readAs), tools, options, passingRuns };
}

/** One open trace. Its editor outlives a change of name, so that the click which ends the name is not lost. */
export function TracePane(props: TracePaneProps): JSX.Element {
  const { id, desk } = props;
  const { outbox, refreshes, trouble } = desk;
  const { options, environment } = desk.project;
  const latest = useRef(props);
  latest.current = props;
  const stage = useRef<HTMLElement>(null);
  const editor = useRef<EditorHandle>();
  const work = useRef<Work>();
  const [subject, setSubject] = useState<Subject>();
  const [state, setState] = useState<WorkState>();
  const [loadFailure, setLoadFailure] = useState<string>();

  useLayoutEffect(() => {
    const show = (value: EditorValue): void => {
      if (editor.current && !sameValue(editor.current.value(), value)) editor.current.setValue(value);
    };
    const opened: Work = new Work(
      id,
      options.intent,
      outbox,
      {
        onValue: show,
        onState(next) {
          if (work.current === opened) setState(next);
          latest.current.onState(id, next);
        },
        onSubmitted: (saved) => latest.current.onSubmitted(saved),
      },
      props.proposal,
    );
    work.current = opened;
    setState(undefined);
    show(opened.value);
    return () => {
      work.current = undefined;
      opened.close();
    };
  }, [id.annotator]);

  useLayoutEffect(() => {
    const outdated = new AbortController();
    const load = async (): Promise<void> => {
      const [loaded] = await Promise.all([
        subject ? undefined : fetchSubject(id.key, options),
        work.current!.load(),
      ]);
      if (outdated.signal.aborted) return;
      setLoadFailure(undefined);
      if (loaded) setSubject(loaded);
    };
    void keepTrying(load, setLoadFailure, outdated.signal);
    return () => outdated.abort();
  }, [id.annotator, refreshes]);

  useLayoutEffect(() => {
    if (!subject) return;
    const mounted = mountEditor(stage.current!, {
      ...subject,
      value: work.current!.value,
      format: pickedFormat.get(),
      onFormat: pickedFormat.set,
      onChange: (value) => work.current!.change(value),
      onSubmit: (value) => void work.current!.submit(value),
      onRun: environment && ((value, request) => runCalls(id.key, value, request)),
      canVerify: environment?.canVerify,
      onContinue: environment?.hasModel ? (...given) => continueWithModel(id.key, ...given) : undefined,
      hasSimulatedUser: environment?.canReply,
    });
    editor.current = mounted;
    if (props.editorRef) props.editorRef.current = mounted;
    if (!document.activeElement?.matches("input:not([type=checkbox]), select, dialog *")) {
      mounted.focus();
      if (props.proposal) mounted.showFirstEdit();
    }
    return () => mounted.destroy();
  }, [subject]);

  const conflict = subject && state?.conflict;
  const resolve = (keep: "mine" | "other"): void => {
    work.current!.resolve(keep);
    editor.current!.focus();
    if (keep === "other" || conflict?.kind !== "submission") return;
    if (editor.current!.problems().length > 0) editor.current!.showProblems();
    else void work.current!.submit(editor.current!.value());
  };
  const failure = state?.failure
    ? `Not saved. ${state.failure}`
    : subject
      ? (trouble ?? loadFailure)
      : loadFailure;
  return (
    <>
      {props.header(state)}
      <div class="notices" role="alert">
        {failure && <p class="note fault">{failure}</p>}
        {conflict && <ConflictNotice conflict={conflict} onResolve={resolve} />}
      </div>
      <div class="versions">
        <div class="version">
          {conflict && <h3>In this tab</h3>}
          <section class="stage" aria-label="In this tab" ref={stage} />
        </div>
        {conflict && <OtherVersion subject={subject} conflict={conflict} />}
      </div>
    </>
  );
}
