import { makesCalls, roleOf, type Trace } from "@tracemend/core";
import type { JSX } from "preact";
import type { Card } from "../state/cards.js";
import { type CheckedEntry, isEdit } from "../state/check-entry.js";
import { newKindOf } from "../state/new-kind.js";
import { isBusy } from "../state/runs.js";
import { tryField } from "../state/try-field.js";
import { useRunState, useEditor } from "./context.js";
import { editName, isMessage } from "./wording.js";

/** Whether an entry changes or adds a call. Broken JSON counts, so that the button holds still as one types. */
export function isCallEdit(trace: Trace, entry: CheckedEntry): boolean {
  const { edit, newStep } = entry;
  if (newStep) {
    const actions = newStep.boxes.filter(({ name }) => roleOf(name, trace.keys).kind === "action");
    return actions.some(({ encoding }) => encoding === "json") || !makesCalls(trace);
  }
  if (edit.op !== "replace" || !isEdit(entry)) return false;
  const newKind = newKindOf(trace, entry);
  if (newKind || edit.step === null) return newKind === "call";
  const field = tryField(trace, edit.step, edit.field);
  if (!field || field.kind === "thought" || field.kind === "observation") return false;
  return !isMessage(field, trace.steps[edit.step]);
}

/** Run, under a changed or new call. */
export function RunButton({ card, entry }: { card: Card; entry: CheckedEntry }): JSX.Element | null {
  const { trace, run } = useEditor();
  const state = useRunState();
  if (
    !run ||
    entry.edit.writer ||
    card.fate === "deleted" ||
    card.fate === "cut" ||
    !isCallEdit(trace, entry)
  )
    return null;
  return (
    <p class="run">
      <button
        type="button"
        class="primary"
        title="Runs this call and the later ones (Alt+Enter)"
        aria-label={`Run: ${editName(entry.edit)}`}
        aria-disabled={isBusy(state)}
        onClick={() => run({}, { step: card.index, inserted: card.kind !== "recorded" })}
      >
        {state.kind === "running" ? "Running…" : "Run"}
      </button>
    </p>
  );
}
