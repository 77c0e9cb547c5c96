import { canEdit, checkEdit, type Field, hidesOutcome } from "@tracemend/core";
import type { JSX } from "preact";
import { type Card, fieldsOf, questioned } from "../state/cards.js";
import { cutAfter, deleteStep, discard, type Draft, fieldKey, keyOf } from "../state/draft.js";
import { Fault, Why } from "./box.js";
import { CardFrame } from "./card-frame.js";
import { useEditor } from "./context.js";
import { AddField, FieldRow, isAbsent } from "./field-row.js";
import { KEY, pressedBy } from "./keys.js";
import { StepLabels } from "./labels.js";
import { InsertButton } from "./new-step-card.js";
import { useOpenFields } from "./open-fields.js";
import { fieldLabel, stepName } from "./wording.js";

export function StepCard({ card }: { card: Card }): JSX.Element {
  const { trace, options, change } = useEditor();
  const opened = useOpenFields();
  const { index, entries } = card;
  const stale = card.fate === "deleted" || card.fate === "cut" ? [] : questioned(trace, card);
  const [deletion, cut] = ["delete", "cut"].map((op) => entries.find(({ edit }) => edit.op === op));
  const toggle = (
    op: "delete" | "cut",
    make: (draft: Draft, step: number) => Draft,
    labels: [string, string],
  ): JSX.Element => {
    const key = keyOf({ op, step: index });
    const made = op === "delete" ? deletion : cut;
    return (
      <button
        type="button"
        data-key={key}
        {...pressedBy(KEY[op])}
        onClick={() => change((draft) => (made ? discard(draft, key) : make(draft, index)), key)}
      >
        {labels[made ? 1 : 0]}
      </button>
    );
  };
  const live = card.fate !== "cut";
  const canCut = live && (index < trace.steps.length - 1 || checkEdit(trace, { op: "cut", step: index }));
  // A key that is no thought, action or result could be a score, such as a step's `reward`.
  const isHidden = (field: Field): boolean =>
    hidesOutcome(options) &&
    field.kind === "other" &&
    !canEdit(field, options) &&
    !entries.some(({ key }) => key === fieldKey(index, field.name));
  const rows = fieldsOf(trace, card, options.editableFields)
    .filter((field) => !isHidden(field))
    .map((field) => ({ card, field, opened }));
  const addable = rows.filter((row) => live && !deletion && isAbsent(row) && canEdit(row.field, options));
  return (
    <CardFrame
      card={card}
      title={stepName(index)}
      buttons={
        <>
          {addable.map((row) => (
            <AddField key={row.field.name} {...row}>
              Add {fieldLabel(row.field, trace.steps[index]).toLowerCase()}
            </AddField>
          ))}
          {live && (
            <InsertButton index={index} shortcut={KEY.insert}>
              Insert before
            </InsertButton>
          )}
          {(live || deletion) && toggle("delete", deleteStep, ["Delete", "Restore"])}
          {(canCut || cut) && toggle("cut", cutAfter, ["End here", "Do not end here"])}
        </>
      }
    >
      {deletion && <Fault of={deletion.key} problem={deletion.problem} />}
      <Why entry={deletion} />
      {rows
        .filter((row) => !isAbsent(row))
        .map((row) => (
          <FieldRow key={row.field.name} {...row} questioned={stale.includes(row.field)} />
        ))}
      <StepLabels card={card} />
      {cut && (
        <div class="ending">
          <p class="note">
            <strong>The recorded run ends here.</strong> Its later steps and its answer are left out.{" "}
            {cut.edit.writer ? "A model goes on below." : "You can write on below."}
          </p>
          {!cut.edit.writer && <Why entry={cut} />}
        </div>
      )}
    </CardFrame>
  );
}
