import { mountEditor, type MountOptions } from "@tracemend/editor";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Conflict } from "./work.js";

const WORDING = {
  submission: {
    notice: "Since you began, this trace was submitted elsewhere under your name.",
    title: "Submitted elsewhere",
    keepMine: "Replace it with mine",
    keepOther: "Discard mine and keep that",
  },
  draft: {
    notice: "This trace has another draft under your name, from another tab or browser.",
    title: "The other draft",
    keepMine: "Discard that and keep mine",
    keepOther: "Discard mine and keep that",
  },
  proposal: {
    notice: "You have work of your own on this trace, which accepting the proposal would replace.",
    title: "The proposal",
    keepMine: "Keep mine",
    keepOther: "Replace mine with the proposal",
  },
};

interface ConflictNoticeProps {
  conflict: Conflict;
  onResolve: (keep: "mine" | "other") => void;
}

export function ConflictNotice({ conflict, onResolve }: ConflictNoticeProps): JSX.Element {
  const { notice, keepMine, keepOther } = WORDING[conflict.kind];
  // A second conflict puts the same buttons under the pointer, where a double click would settle it unseen.
  const choose = (keep: "mine" | "other") => (click: MouseEvent) => click.detail < 2 && onResolve(keep);
  return (
    <div class="note warning row">
      <span>
        <strong>Choose a version.</strong> {notice}
      </span>
      <span class="row end">
        <button onClick={choose("mine")}>{keepMine}</button>
        <button onClick={choose("other")}>{keepOther}</button>
      </span>
    </div>
  );
}

interface OtherVersionProps {
  subject: Pick<MountOptions, "trace" | "options" | "tools">;
  conflict: Conflict;
}

/** The other text, whole, in an editor that allows no change. */
export function OtherVersion({ subject, conflict: { kind, value } }: OtherVersionProps): JSX.Element {
  const stage = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const editor = mountEditor(stage.current!, { ...subject, value, readOnly: true });
    return () => editor.destroy();
  }, [subject, JSON.stringify(value)]);
  const { title } = WORDING[kind];
  return (
    <div class="version">
      <h3>{title}</h3>
      <section class="stage" aria-label={title} ref={stage} />
    </div>
  );
}
