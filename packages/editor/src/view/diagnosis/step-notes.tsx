import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { callLine, callText } from "../../state/call-text.js";
import type { Card } from "../../state/cards.js";
import { isEdit } from "../../state/check-entry.js";
import type { ComparedRow, Expected } from "../../state/diagnosis.js";
import { blankStep, writeNewStep } from "../../state/new-step.js";
import type { Offer } from "../../state/offers.js";
import { useEditor } from "../context.js";
import { Text } from "../text.js";
import { Differences } from "./differences.js";
import { useFindings } from "./findings.js";
import { OfferButton } from "./offer-button.js";
import { recordedSigns, SIGNS } from "./signs.js";

export function SignBadges({ card }: { card: Card }): JSX.Element {
  const { diagnosis } = useEditor();
  const isUnexpected =
    card.kind === "recorded" && diagnosis.log?.unexpected.some(({ step }) => step === card.index);
  return (
    <>
      {recordedSigns(card, diagnosis).map(({ kind, text }) => (
        <span class={`sign ${kind}`} data-glyph={SIGNS[kind].glyph}>
          {text}
        </span>
      ))}
      {isUnexpected && card.entries.length === 0 && <span class="badge fault">Not expected</span>}
    </>
  );
}

export const suspectNoteId = (step: number): string => `suspect-${step}`;

/** Above a step: why it is suspected, and the expected changes that are missing before it. */
export function NotesAbove({ card: { index, entries } }: { card: Card }): JSX.Element {
  const { suspects, taken } = useFindings();
  const isSeenTo = entries.some(isEdit) || [...taken].some(({ step }) => step === index);
  const reasons = suspects.filter(({ step }) => step === index).map(({ reason }) => reason);
  return (
    <>
      {reasons.length > 0 && (
        <p class={isSeenTo ? "note quiet suspect" : "note warning suspect"} id={suspectNoteId(index)}>
          <strong>Likeliest fault{isSeenTo && ", as recorded"}.</strong> {reasons.join(" ")}
        </p>
      )}
      {useOpenExpected()
        .filter(({ call, step }) => step === index && call.status === "missing" && call.changes)
        .map(({ call, offer }) => (
          <div class="note wanted">
            <div class="choice">
              <span>Expected, and never made</span>
              <OfferButton offer={offer}>Insert it here</OfferButton>
            </div>
            <div class="code">
              <Text text={callText(call)} lead={call.name} />
            </div>
          </div>
        ))}
    </>
  );
}

/** Below a step: how its call differs from the expected one. */
export function NotesBelow({ card: { index, fate } }: { card: Card }): JSX.Element {
  const isGone = fate === "deleted" || fate === "cut";
  return (
    <>
      {useOpenExpected()
        .filter(({ call, step }) => step === index && call.differences.length > 0 && !isGone)
        .map(({ call, offer }) => (
          <div class="note wanted">
            <div class="choice">
              <span>The expected call to {call.name} differs</span>
              <OfferButton offer={offer}>Use the expected arguments</OfferButton>
            </div>
            <Differences list={call.differences} />
          </div>
        ))}
    </>
  );
}

/** In a new step that is still empty: the missing calls, so that one can go at another place than the likeliest. */
export function MissingCalls({ card }: { card: Card }): JSX.Element {
  const missing = useOpenExpected().filter(({ offer }) => offer?.op === "insert");
  const { trace } = useEditor();
  const { edit } = card.entries[0]!;
  const blank = useMemo(() => writeNewStep(blankStep(trace, card.index)), [trace, card.index]);
  return (
    <>
      {edit.op === "insert" &&
        edit.text === blank &&
        missing.map(({ call, offer }) => (
          <div class="note choice wanted">
            <span class="line code">{callLine(call)}</span>
            <OfferButton offer={offer} into={card.key}>
              Use this expected call
            </OfferButton>
          </div>
        ))}
    </>
  );
}

/** Of the offers that a step shows, the one that the key takes: an expected call before one of the passing run. */
export function useKeyedOffer(card: Card, rows: readonly ComparedRow[]): Offer | undefined {
  const { taken } = useFindings();
  const open = useOpenExpected();
  if (card.kind === "inserted") return open.find(({ offer }) => offer?.op === "insert")?.offer;
  const isGone = card.fate === "deleted" || card.fate === "cut";
  return [
    ...open.filter(
      ({ call, step }) => step === card.index && (call.status === "missing" ? call.changes : !isGone),
    ),
    ...rows.filter(({ isFirstDifference }) => isFirstDifference),
    ...rows.toReversed(),
  ].find(({ offer }) => offer && !taken.has(offer))?.offer;
}

/** The expected calls that no edit has supplied yet. */
function useOpenExpected(): Expected[] {
  const { taken } = useFindings();
  return useEditor().diagnosis.expected.filter(({ offer }) => !offer || !taken.has(offer));
}
