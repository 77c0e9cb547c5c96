import { canEdit, fieldAt } from "@tracemend/core";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Card } from "../state/cards.js";
import type { CheckedEntry } from "../state/check-entry.js";
import { discard } from "../state/draft.js";
import { newKindInChat } from "../state/new-kind.js";
import { Bar, type BarProps } from "./bar.js";
import { Fault } from "./box.js";
import { CardFrame } from "./card-frame.js";
import { useEditor } from "./context.js";
import { FindingsContext, useFindings, useFindingsOf } from "./diagnosis/findings.js";
import { Head } from "./diagnosis/head.js";
import { Outline } from "./diagnosis/outline.js";
import { useDrawn } from "./drawn.js";
import { AddField, FieldRow, isAbsent } from "./field-row.js";
import { KEY } from "./keys.js";
import { Outcome, StepLabels } from "./labels.js";
import { InsertButton, NewStepCard } from "./new-step-card.js";
import { useOpenFields } from "./open-fields.js";
import { Prompt } from "./prompt.js";
import { isCallEdit } from "./run-button.js";
import { StepCard } from "./step-card.js";
import { Text } from "./text.js";
import { editName, turnName } from "./wording.js";

export function Editor(props: BarProps): JSX.Element {
  const { cards, strays } = props.session.deck;
  const findings = useFindingsOf(props.session);
  const opening = useMemo(() => [<Head />, <Prompt />], []);
  const elementOf = useDrawn((card) => <AnyCard key={card.key} card={card} />);
  const classes = [
    "editor",
    props.stoppedBy === "problems" && "stopped",
    findings.isComparing && "comparing",
  ];
  return (
    <FindingsContext.Provider value={findings}>
      <div class={classes.filter(Boolean).join(" ")} tabIndex={-1}>
        <div class="columns">
          <div class="trace">
            {opening}
            {strays.map((entry) => (
              <Stray key={entry.key} entry={entry} />
            ))}
            <div class="steps">{cards.map(elementOf)}</div>
            <Outcome outcome={props.session.review.value.labels?.outcome} />
          </div>
          <Outline cards={cards} />
        </div>
        <Bar {...props} />
      </div>
    </FindingsContext.Provider>
  );
}

function AnyCard({ card }: { card: Card }): JSX.Element {
  const { trace, options, run } = useEditor();
  if (card.kind === "answer") return <AnswerCard card={card} />;
  return (
    <>
      {card.kind === "inserted" ? <NewStepCard card={card} /> : <StepCard card={card} />}
      {card.endsRow && (
        <p class="row-end">
          <strong>The training row ends with this action.</strong>{" "}
          {options.intent === "corrupt"
            ? "Nothing after it needs changing."
            : run && card.entries.some((entry) => isCallEdit(trace, entry))
              ? "To go on, press Run for its real result."
              : card.kind === "inserted" || newKindInChat(trace, card.entries)
                ? "To go on, write what comes back."
                : "To go on, rewrite its observation or mark it as still true."}
        </p>
      )}
    </>
  );
}

function AnswerCard({ card }: { card: Card }): JSX.Element {
  const { trace, options, readOnly, diagnosis } = useEditor();
  const { suspects, isComparing } = useFindings();
  const field = useMemo(() => fieldAt(trace, null, "final_answer"), [trace]);
  const row = { card, field, opened: useOpenFields() };
  const hasText = !isAbsent(row);
  const isLabelled = card.label !== undefined || (trace.finalAnswer !== undefined && !card.followsCut);
  // What is missing at the end of a run that has no answer needs a place too.
  const hasNotes =
    [...suspects, ...diagnosis.expected].some(({ step }) => step === card.index) ||
    (isComparing && diagnosis.comparison!.rows.has(card.index));
  const title = card.followsCut ? "New final answer" : hasText ? "Final answer" : turnName(trace, card.index);
  return (
    <>
      {!readOnly && (
        <p class="append buttons">
          <InsertButton index={card.index} shortcut={KEY.append}>
            {card.followsCut ? "Write on with a new step" : "Add a step at the end"}
          </InsertButton>
          {!hasText && (card.followsCut || canEdit(field, options)) && (
            <AddField {...row}>{card.followsCut ? "Write a new answer" : "Add a final answer"}</AddField>
          )}
        </p>
      )}
      {(hasText || isLabelled || hasNotes) && (
        <CardFrame card={card} title={title}>
          {hasText && <FieldRow {...row} />}
          {isLabelled && <StepLabels card={card} />}
        </CardFrame>
      )}
    </>
  );
}

function Stray({ entry }: { entry: CheckedEntry }): JSX.Element {
  const { readOnly, change } = useEditor();
  const { key, edit, problem } = entry;
  return (
    <div class="card stray code">
      <div class="card-head">
        <h3>{editName(edit)}: an edit with no place in this trace</h3>
        {!readOnly && (
          <button
            type="button"
            class="end"
            data-key={key}
            onClick={() => change((draft) => discard(draft, key), key)}
          >
            Discard
          </button>
        )}
      </div>
      {"text" in edit && <Text text={edit.text} />}
      <Fault of={key} problem={problem} />
    </div>
  );
}
