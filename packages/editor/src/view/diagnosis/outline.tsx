import { stepCalls } from "@tracemend/core";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Card } from "../../state/cards.js";
import { isEdit } from "../../state/check-entry.js";
import { useEditor } from "../context.js";
import { useDrawn } from "../drawn.js";
import { turnName } from "../wording.js";
import { useFindings } from "./findings.js";
import { recordedSigns, type Sign, signOf, SIGNS } from "./signs.js";
import { useWhereYouAre } from "./where-you-are.js";

/** A trace of fewer steps is seen at a glance. */
const MIN_STEPS = 3;
const TITLE_LENGTH = 48;

/** Every step on a line of its own, with what stands out in it. */
export function Outline({ cards }: { cards: readonly Card[] }): JSX.Element {
  const drawn = useRef<{ cards: readonly Card[]; element: JSX.Element }>();
  const earlier = drawn.current?.cards;
  // Most keystrokes change no line, and a long trace has many.
  if (earlier?.length !== cards.length || !cards.every((card, at) => hasSameLine(card, earlier[at]!)))
    drawn.current = { cards, element: <Lines cards={cards} /> };
  return drawn.current!.element;
}

function hasSameLine(card: Card, other: Card): boolean {
  if (card === other) return true;
  const isEdited = ({ entries }: Card): boolean => entries.some(isEdit);
  const isSameStep = card.kind === "recorded" && card.key === other.key && card.fate === other.fate;
  return isSameStep && isEdited(card) === isEdited(other);
}

function Lines({ cards }: { cards: readonly Card[] }): JSX.Element | null {
  const { trace } = useEditor();
  const list = useRef<HTMLDivElement>(null);
  const lineOf = useDrawn((card) => <Line key={card.key} card={card} />);
  const shown = cards.filter(
    ({ kind, entries, followsCut }) =>
      kind !== "answer" || entries.length > 0 || (trace.finalAnswer && !followsCut),
  );
  useWhereYouAre(list, shown.map(({ key }) => key).join());
  if (trace.steps.length < MIN_STEPS) return null;
  return (
    <div class="outline">
      {/* One stop for Tab, since J and K do what its lines do. */}
      <div class="lines" role="group" aria-label="Outline" tabIndex={0} ref={list}>
        {shown.map(lineOf)}
      </div>
      <Legend />
    </div>
  );
}

function Line({ card }: { card: Card }): JSX.Element {
  const { trace, diagnosis, goTo } = useEditor();
  const { suspects, isComparing } = useFindings();
  const { kind, index, fate, key } = card;
  const isRecorded = kind !== "inserted";
  const signs: Sign[] = [
    ...(isRecorded && suspects.some(({ step }) => step === index) ? [signOf("fault")] : []),
    ...recordedSigns(card, diagnosis),
    ...(isRecorded && isComparing && diagnosis.comparison?.firstDifference === index
      ? [signOf("differs")]
      : []),
    ...(card.entries.some(isEdit) ? [signOf("edited")] : []),
  ];
  const change = card.entries[0]?.change;
  const step = kind === "inserted" && change?.op === "insert" ? change.after : undefined;
  const names =
    kind === "recorded"
      ? diagnosis.marks[index]!.names
      : step
        ? stepCalls(step).map(({ call }) => call.name)
        : [];
  const fields = (kind === "recorded" ? trace.steps[index] : step)?.fields ?? [];
  const words = (fields.find((field) => field.kind === "action") ?? fields[0])?.text.slice(0, TITLE_LENGTH);
  const name = isRecorded ? turnName(trace, index) : "New step";
  const title = names.join(", ") || words || name;
  // The texts are attributes, so that a search of the page finds each text once, in its step.
  return (
    <button
      type="button"
      class={`${fate}${names.length > 0 ? " acts" : ""}`}
      tabIndex={-1}
      title={[names.length > 0 ? `${name}, ${title}` : name, ...signs.map(({ text }) => text)].join(". ")}
      data-card={key}
      onClick={() => goTo(`card:${key}`)}
    >
      <span
        class="number"
        aria-hidden="true"
        data-text={kind === "recorded" ? index + 1 : isRecorded ? "∎" : "+"}
      />
      <span class="line" aria-hidden="true" data-text={title} />
      {signs.map((sign) => (
        <span class={`sign ${sign.kind}`} aria-hidden="true" data-glyph={SIGNS[sign.kind].glyph} />
      ))}
    </button>
  );
}

function Legend(): JSX.Element {
  const kinds = ["changes", "failed", "repeats", "new-value"] as const;
  return (
    <p class="legend" aria-hidden="true">
      {kinds.map((kind) => (
        <span class={`sign ${kind}`} data-glyph={SIGNS[kind].glyph} data-text={SIGNS[kind].meaning} />
      ))}
    </p>
  );
}
