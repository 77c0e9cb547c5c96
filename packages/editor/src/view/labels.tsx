import { AXIS_WORDING, type Labels, STEP_AXES, type StepAxis } from "@tracemend/core";
import type { JSX } from "preact";
import { type Card, stepOf } from "../state/cards.js";
import { type CheckedEntry, isEdit } from "../state/check-entry.js";
import { type Draft, explain } from "../state/draft.js";
import { labelKey, labelOutcome, labelStep } from "../state/labels.js";
import { useEditor } from "./context.js";
import { editName, fieldName, stepName } from "./wording.js";

const ANSWERS = [
  { value: true, text: "Yes", name: "Yes", key: "y" },
  { value: false, text: "No", name: "No", key: "n" },
  { value: undefined, text: "–", name: "Unlabelled", key: "u" },
];

/** What a person says of a step as the model wrote it. A loaded label shows even if it is not asked for. */
export function StepLabels({ card }: { card: Card }): JSX.Element | null {
  const { trace, options, questions } = useEditor();
  const { label } = card;
  const step = stepOf(card);
  const isAsked = step === null ? trace.finalAnswer !== undefined : trace.steps[step]!.isModels;
  const axes = STEP_AXES.filter(
    (axis) => (isAsked && questions.axes.includes(axis)) || label?.[axis] !== undefined,
  );
  const errorTypes = isAsked ? questions.errorTypes : [];
  if (axes.length + errorTypes.length === 0 && !label) return null;
  const title = step === null ? "Final answer" : stepName(step);
  return (
    <div class="labels">
      <span class="label">As recorded</span>
      {axes.map((axis) => (
        <Axis key={axis} step={step} title={title} axis={axis} given={label?.[axis]} />
      ))}
      <Menu
        name="Error type"
        of={title}
        place={labelKey(step, "errorType")}
        offered={errorTypes}
        value={label?.errorType}
        onPick={(draft, errorType) => labelStep(draft, { step, errorType })}
      />
      {card.barred && (
        <p class="note hint">
          {options.intent === "corrupt"
            ? "With this label it is never the chosen side of a pair."
            : `With this label it is not trained on until you correct ${step === null ? "it" : "its action or delete it"}. A row of the whole trace ends before it.`}
        </p>
      )}
    </div>
  );
}

interface AxisProps {
  step: number | null;
  title: string;
  axis: StepAxis;
  given: boolean | undefined;
}

function Axis({ step, title, axis, given }: AxisProps): JSX.Element {
  const { readOnly, change, goTo } = useEditor();
  const { name, question } = AXIS_WORDING[axis];
  const place = labelKey(step, axis);
  const answer = (value: boolean | undefined): void => {
    change((draft) => labelStep(draft, { step, [axis]: value }), place);
    goTo(place);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const typed = ANSWERS.find(({ key }) => key === event.key.toLowerCase());
    if (typed && !event.ctrlKey && !event.metaKey && !event.altKey) answer(typed.value);
  };
  return (
    <div
      class="axis"
      role="radiogroup"
      aria-label={`${title}, ${name.toLowerCase()}`}
      title={`${question} Keys: Y, N, U.`}
      onKeyDown={onKeyDown}
    >
      <span>{name}</span>
      {ANSWERS.map(({ value, text, name }) => (
        <label class={name.toLowerCase()}>
          <input
            type="radio"
            name={place}
            aria-label={name}
            data-key={value === given ? place : undefined}
            checked={value === given}
            disabled={readOnly}
            onChange={() => answer(value)}
          />
          {text}
        </label>
      ))}
    </div>
  );
}

/** In which respect an edit matters, and how sure its author is. */
export function EditLabels({ entry }: { entry: CheckedEntry | undefined }): JSX.Element | null {
  const { criteria, confidences } = useEditor().questions;
  if (!entry || !isEdit(entry)) return null;
  const { key, edit, change } = entry;
  // What came back is in no pair, so it has nothing to be judged by.
  const isAsked = change?.op !== "replace" || change.after.kind !== "observation";
  const hasAny = edit.criterion !== undefined || edit.confidence !== undefined;
  if (!hasAny && (!isAsked || criteria.length + confidences.length === 0)) return null;
  return (
    <div class="edit-labels">
      <Menu
        name="Criterion"
        of={editName(edit)}
        place={`criterion:${key}`}
        offered={criteria}
        value={edit.criterion}
        onPick={(draft, value) => explain(draft, key, "criterion", value)}
      />
      <Menu
        name="Confidence"
        of={editName(edit)}
        place={`confidence:${key}`}
        offered={confidences}
        value={edit.confidence}
        onPick={(draft, value) => explain(draft, key, "confidence", value)}
      />
    </div>
  );
}

export function Outcome({ outcome }: { outcome: Labels["outcome"] }): JSX.Element | null {
  const { outcomes } = useEditor().questions;
  if (outcomes.length === 0 && !outcome) return null;
  return (
    <div class="card outcome">
      <Menu
        name="Outcome of the run as recorded"
        place="outcome"
        offered={outcomes}
        value={outcome}
        onPick={labelOutcome}
      />
    </div>
  );
}

interface MenuProps<Value> {
  name: string;
  /** What it is about, for those who cannot see where it stands. */
  of?: string;
  place: string;
  offered: readonly Value[];
  value: Value | undefined;
  onPick: (draft: Draft, value: Value | undefined) => Draft;
}

function Menu<Value extends string | number>(props: MenuProps<Value>): JSX.Element | null {
  const { name, of, place, offered, value, onPick } = props;
  const { readOnly, change } = useEditor();
  const values = value === undefined || offered.includes(value) ? offered : [...offered, value];
  if (values.length === 0) return null;
  return (
    <label class="menu">
      <span>{name}</span>
      <select
        data-key={place}
        aria-label={of ? `${name} for: ${of}` : name}
        disabled={readOnly}
        value={value ?? ""}
        onChange={({ currentTarget: { selectedIndex } }) =>
          change((draft) => onPick(draft, values[selectedIndex - 1]), place)
        }
      >
        <option value="">–</option>
        {values.map((one) => (
          <option value={one}>
            {typeof one === "number" ? `${Math.round(one * 100)}%` : fieldName(one)}
          </option>
        ))}
      </select>
    </label>
  );
}
