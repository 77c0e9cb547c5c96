import { canEdit, type Field, isBlank, isRealResult, withLf } from "@tracemend/core";
import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type Card, stepOf } from "../state/cards.js";
import { recordedFault, isEdit } from "../state/check-entry.js";
import { textsOf } from "../state/compare.js";
import { discard, fieldKey, typeInto } from "../state/draft.js";
import { newKindInChat, newKindOf } from "../state/new-kind.js";
import { Box, Fault, Why } from "./box.js";
import { useEditor } from "./context.js";
import { Distance } from "./diff.js";
import { FieldText } from "./field-text.js";
import { KEY } from "./keys.js";
import type { OpenFields } from "./open-fields.js";
import { caretAt, type ClickedWord, useOpenOnClick } from "./open-on-click.js";
import { OtherTurn } from "./other-turn.js";
import { RunButton } from "./run-button.js";
import { Speaker } from "./speaker.js";
import { StaleResult } from "./stale-result.js";
import { Images, typeface } from "./text.js";
import { fieldLabel, speakerOf, stepName } from "./wording.js";

interface FieldRowProps {
  card: Card;
  field: Field;
  opened: OpenFields;
  /** Whether this is an observation whose action has changed. */
  questioned?: boolean;
}

const RESULT_LABELS = { call: "Observation", message: "User's reply" };
const RESULT_SPEAKERS = { call: "Result", message: "User" };
const TYPEFACES = { call: "code", message: "prose" };

/** Whether a field has nothing to read: the record has no text for it, and neither has the person. */
export function isAbsent({ card, field, opened }: FieldRowProps): boolean {
  const key = fieldKey(stepOf(card), field.name);
  // After a cut the recorded answer is gone, and the box is for a new one.
  const isEmpty = card.followsCut || (isBlank(field.text) && field.kind !== "observation");
  return isEmpty && !opened.has(field.name) && !card.entries.some((entry) => entry.key === key);
}

/** Opens the box of an absent field. */
export function AddField(props: FieldRowProps & { children: ComponentChildren }): JSX.Element {
  const { card, field, opened, children } = props;
  const { goTo } = useEditor();
  const add = (): void => {
    opened.set(field.name, true);
    goTo(fieldKey(stepOf(card), field.name));
  };
  return (
    <button type="button" onClick={add}>
      {children}
    </button>
  );
}

/** One field. Closed, it is its text or its diff; open, that stands beside its box. */
export function FieldRow({ card, field, opened, questioned = false }: FieldRowProps): JSX.Element {
  const { trace, options, tools, readOnly, change, goTo } = useEditor();
  const step = stepOf(card);
  const key = fieldKey(step, field.name);
  const refused = useMemo(() => recordedFault(field, tools), [field, tools]);

  const entry = card.entries.find((other) => other.key === key);
  const edited = entry !== undefined && isEdit(entry);
  const gone = card.fate === "deleted" || card.fate === "cut";
  // Whatever the options say, a person must be able to mend a turn that their own change made wrong.
  const isBehindFork = card.history !== undefined && field.author === "model";
  const isOffered = canEdit(field, options) || questioned || isBehindFork || card.followsCut;
  const canOpen = !readOnly && (entry !== undefined || (isOffered && !gone));
  // A text that is not valid needs its box, and so does a change that has no diff to show it.
  const mustBeOpen = (canOpen && entry?.problem !== undefined) || (edited && !options.showDiff);
  const isOpen = mustBeOpen || (canOpen && opened.has(field.name));
  const confirmed = card.confirmed.includes(field.name);
  const isReal = edited ? isRealResult(entry.edit) : card.rerun.includes(field.name);
  const isOwn = edited && !entry.edit.writer;
  const isAskedAgain = edited && entry.edit.op === "replace" && entry.edit.stale === true;
  const isCorrupt = options.intent === "corrupt";
  const becomes = entry && newKindOf(trace, entry);
  const answers = field.kind === "observation" ? newKindInChat(trace, card.entries) : undefined;
  const stale = isAskedAgain || (questioned && !edited && (!confirmed || answers !== undefined));
  const label = answers ? RESULT_LABELS[answers] : fieldLabel(field, trace.steps[card.index]);
  const name = step === null ? label : `${stepName(step)}, ${label.toLowerCase()}`;
  const speaker =
    answers && (isOpen || edited)
      ? RESULT_SPEAKERS[answers]
      : speakerOf(field, trace.steps[card.index], becomes);
  const newKind = becomes ?? answers;
  const face = newKind ? TYPEFACES[newKind] : typeface(field, trace.steps[card.index]);
  const typed = entry?.edit.op === "replace" ? entry.edit.text : card.followsCut || answers ? "" : field.text;

  const setOpen = (toOpen: boolean, clicked?: ClickedWord): void => {
    opened.set(field.name, toOpen);
    goTo(key, clicked && caretAt(clicked, withLf(typed)));
  };
  const clickHandlers = useOpenOnClick((clicked) => setOpen(true, clicked));
  const reset = (): void => {
    change((draft) => discard(draft, key), key);
    goTo(key);
  };
  const close = (): void => {
    setOpen(false);
    // A field that has no text leaves with its box.
    if (!entry && (card.followsCut || isBlank(field.text))) goTo(`card:${card.key}`);
  };
  const [before, after] = edited ? textsOf(field, entry) : ["", ""];
  const classes = { stale, real: isReal, edited, open: isOpen, openable: canOpen && !isOpen };
  const state = Object.entries(classes).flatMap(([word, holds]) => (holds ? [word] : []));
  return (
    <div
      class={["field", field.kind, face, `by-${field.author}`, ...state].join(" ")}
      data-key={isOpen ? undefined : key}
      tabIndex={-1}
    >
      <Speaker name={speaker} opens={canOpen && !isOpen && { box: name, open: () => setOpen(true) }} />
      <div class="field-body">
        <div class="field-head">
          {isReal && (
            <span class="badge good">{edited ? "From the environment" : "Same in the environment"}</span>
          )}
          {isOwn && <span class="badge edited">{becomes ? `Now a ${becomes}` : "Edited"}</span>}
          {stale && <span class="badge warning">Stale</span>}
          {questioned && confirmed && !edited && !stale && !isReal && (
            <span class="badge good">Still true</span>
          )}
          {isOwn && options.showEditDistance && <Distance before={before} after={after} />}
          {isOpen && !edited && <OtherTurn card={card} field={field} />}
          {edited && options.allowReset && !readOnly && (
            <button
              type="button"
              class="link end"
              aria-label={`Reset ${label.toLowerCase()}`}
              onClick={reset}
            >
              Reset
            </button>
          )}
          {isOpen && !mustBeOpen && (
            <button
              type="button"
              class="link end"
              aria-label={`Close: ${name}`}
              aria-keyshortcuts={KEY.close}
              title="Escape"
              onClick={close}
            >
              Close
            </button>
          )}
        </div>
        <div class={isOpen ? "panes" : undefined}>
          <div class="original" {...(canOpen && !isOpen && clickHandlers)}>
            <FieldText
              field={field}
              edit={edited && options.showDiff ? entry : undefined}
              isBesideBox={isOpen}
              isReplacedWhole={newKind !== undefined || (step === null && entry?.edit.writer === "model")}
            />
            <Images field={field} />
          </div>
          {isOpen && (
            <Box
              place={key}
              label={name}
              text={typed}
              faultOf={entry?.problem && key}
              onText={(draft, text) => {
                // The box of an invalid text must not go away with the key that mends it.
                opened.set(field.name, true);
                return typeInto(draft, step, field, text);
              }}
            />
          )}
        </div>
        <Fault of={key} problem={entry?.problem} />
        {refused && !edited && !gone && <p class="note hint">As recorded, {refused.cause}</p>}
        {!readOnly && step !== null && (isAskedAgain || (questioned && !edited && !isReal && !isCorrupt)) && (
          <StaleResult
            mark={{ step, field: field.name }}
            state={isAskedAgain ? "asked again" : confirmed && !answers ? "still true" : "stale"}
            answers={answers}
            onRewrite={isOpen ? undefined : () => setOpen(true)}
          />
        )}
        {entry && <RunButton card={card} entry={entry} />}
        {!isReal && <Why entry={entry} />}
      </div>
    </div>
  );
}
