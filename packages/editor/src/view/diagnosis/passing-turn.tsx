import { isBlank, type Trace } from "@tracemend/core";
import type { JSX } from "preact";
import { readingText } from "../../state/call-text.js";
import type { ComparedRow } from "../../state/diagnosis.js";
import { useEditor } from "../context.js";
import { Text, typeface } from "../text.js";
import { speakerOf, turnName } from "../wording.js";
import { Differences } from "./differences.js";
import { OfferButton } from "./offer-button.js";
import { SIGNS } from "./signs.js";

const KINDS: Record<ComparedRow["kind"], string | undefined> = {
  same: undefined,
  different: "Other arguments",
  extra: "Not in the passing run",
  missing: "Only in the passing run",
};

/** One turn of the passing run, beside the step that it is aligned with. */
export function PassingTurn({ row }: { row: ComparedRow }): JSX.Element {
  const { passing } = useEditor().diagnosis.comparison!;
  const { kind, passingStep, isFirstDifference, offer, differences } = row;
  return (
    <div class={isFirstDifference ? "passing first" : "passing"} data-kind={kind}>
      <div class="choice">
        {passingStep !== undefined && (
          <span class="quiet">
            {passing.id}, {turnName(passing, passingStep).toLowerCase()}
          </span>
        )}
        {isFirstDifference && (
          <strong class="sign differs" data-glyph={SIGNS.differs.glyph}>
            {SIGNS.differs.meaning}
          </strong>
        )}
        {KINDS[kind] && <span class="quiet">{KINDS[kind]}</span>}
        <OfferButton offer={offer}>{kind === "missing" ? "Insert this call" : "Take this call"}</OfferButton>
      </div>
      {kind === "different" && <Differences list={differences} />}
      {passingStep !== undefined && (
        <Fields run={passing} index={passingStep} withActions={kind !== "different"} />
      )}
    </div>
  );
}

/** Thoughts are left out, and the rest is short, so that this run's steps set the height of the rows. */
function Fields({
  run,
  index,
  withActions,
}: {
  run: Trace;
  index: number;
  withActions: boolean;
}): JSX.Element {
  const step = run.steps[index];
  const shown = (step?.fields ?? [run.finalAnswer!]).filter(
    ({ kind, text }) => kind !== "thought" && (withActions || kind !== "action") && !isBlank(text),
  );
  return (
    <>
      {shown.map((field) => (
        <div class={`said ${typeface(field, step)} by-${field.author}`}>
          <span class="label">{speakerOf(field, step)}</span>
          <div>
            <Text text={readingText(field)} lines={2} />
          </div>
        </div>
      ))}
    </>
  );
}
