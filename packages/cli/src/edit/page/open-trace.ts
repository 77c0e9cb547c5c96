import { type EditOptions, Json, jsonEqual, parseTrace } from "@tracemend/core";
import { type EditorValue, mountEditor } from "@tracemend/editor";
import pRetry from "p-retry";
import type { Saved } from "../protocol.js";
import { fetchTrace, Refusal, save } from "./api.js";
import type { Drafts } from "./drafts.js";

export type SaveState =
  | { kind: "untouched" | "draft" | "saving" | "saved" }
  | { kind: "failed"; message: string }
  | { kind: "conflict"; theirs: Saved; keepMine: () => void; takeTheirs: () => void };

interface Opening {
  key: string;
  annotator: string;
  options: EditOptions;
  drafts: Drafts;
  /** Closes the trace. */
  signal: AbortSignal;
  onState: (state: SaveState) => void;
  /** `done` is false if the person went on typing meanwhile. */
  onSaved: (saved: Saved, done: boolean) => void;
}

/** Key order is no difference: the server's check of a value rewrites it. */
const same = (a: EditorValue, b: EditorValue): boolean => jsonEqual(Json.from(a), Json.from(b));

/** Shows a trace in `element`, keeps its draft, and saves it on Submit. */
export async function openTrace(element: HTMLElement, opening: Opening): Promise<void> {
  const { key, annotator, options, drafts, signal, onState, onSaved } = opening;
  const { source, readAs, tools, ...stored } = await fetchTrace(key, annotator);
  if (signal.aborted) return;
  let saved: Saved = stored;
  const draft = drafts.read(key);
  /** The save on which the text in the editor builds. */
  let base = draft?.revision ?? saved.revision;
  let saving = false;

  const keepDraft = (): void => {
    const value = editor.value();
    const unsaved = !same(value, saved.value);
    if (!unsaved) base = saved.revision;
    try {
      drafts.write(key, unsaved ? { revision: base, value } : undefined);
      if (!saving) onState({ kind: unsaved ? "draft" : saved.revision > 0 ? "saved" : "untouched" });
    } catch {
      onState({
        kind: "failed",
        message: "The browser has no room for this draft. Submit it before you leave.",
      });
    }
  };
  const adopt = (next: Saved): void => {
    base = next.revision;
    editor.setValue(next.value);
  };
  const submit = async (value: EditorValue): Promise<void> => {
    if (saving) return;
    saving = true;
    onState({ kind: "saving" });
    const answer = await pRetry(() => save(key, annotator, { revision: base, value }), {
      retries: Infinity,
      minTimeout: 500,
      maxTimeout: 4000,
      signal,
      shouldRetry: ({ error }) => !(error instanceof Refusal),
      onFailedAttempt: ({ error }) => {
        const next = error instanceof Refusal ? "" : " Trying again…";
        if (!signal.aborted) onState({ kind: "failed", message: `Not saved. ${error.message}${next}` });
      },
    }).catch(() => undefined);
    saving = false;
    if (!answer) return;
    saved = answer.saved;
    if (!answer.conflict) {
      base = saved.revision;
      keepDraft();
      return onSaved(saved, same(editor.value(), value));
    }
    const keepMine = (): void => {
      base = saved.revision;
      void submit(value);
    };
    const takeTheirs = (): void => {
      adopt(saved);
      keepDraft();
      onSaved(saved, false);
    };
    onState({ kind: "conflict", theirs: saved, keepMine, takeTheirs });
  };

  const editor = mountEditor(element, {
    trace: parseTrace(source, readAs),
    options,
    tools,
    value: (draft ?? saved).value,
    onChange: keepDraft,
    onSubmit: (value) => void submit(value),
  });
  if (document.activeElement === document.body) editor.focus();
  signal.addEventListener("abort", () => editor.destroy());
  // Tabs share one draft, so each shows what the other types rather than overwriting it unseen.
  const follow = (typed: Saved | undefined): void => {
    if (!typed) return;
    adopt(typed);
    onState({ kind: "draft" });
  };
  drafts.watch(key, follow, signal);
  keepDraft();
}
