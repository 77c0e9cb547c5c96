import { isBlank, type Step, stepCalls, type Trace } from "@tracemend/core";
import type { JSX } from "preact";
import { callText, readingText } from "../../state/call-text.js";
import type { ComparedRow } from "../../state/diagnosis.js";
import { useWorkbench } from "../context.js";
import { Diff } from "../diff.js";
import { Text, typeface } from "../text.js";
import { speakerOf, turnName } from "../wording.js";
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
  const { trace, diagnosis } = useWorkbench();
  const { passing } = diagnosis.comparison!;
  const { kind, passingStep, isFirstDifference, offer } = row;
  return (
    <div class={`passing ${kind}${isFirstDifference ? " first" : ""}`}>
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
        <OfferButton offer={offer} hasKey>
          {kind === "missing" ? "Insert this call" : "Take this call"}
        </OfferButton>
      </div>
      {passingStep !== undefined && kind === "different" && (
        <div class="code">
          <Difference own={trace.steps[row.step!]!} other={passing.steps[passingStep]!} />
        </div>
      )}
      {passingStep !== undefined && (
        <Fields run={passing} index={passingStep} withActions={kind !== "different"} />
      )}
    </div>
  );
}

function Difference({ own, other }: { own: Step; other: Step }): JSX.Element {
  const textOf = (step: Step): string => {
    const calls = stepCalls(step).map(({ call }, at) => callText(call, stepCalls(own)[at]?.call));
    const commands = step.fields.filter(({ kind }) => kind === "action").map(({ text }) => text);
    return (calls.length > 0 ? calls : commands).join("\n");
  };
  return <Diff before={textOf(own)} after={textOf(other)} />;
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
            <Text text={readingText(field)} lines={field.author === "environment" ? 1 : 2} />
          </div>
        </div>
      ))}
    </>
  );
}
