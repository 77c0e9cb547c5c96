import {
  counted,
  type Field,
  pairOf,
  type Revision,
  type Side,
  type Step,
  trainedPair,
} from "@tracemend/core";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Review } from "../state/review.js";
import { Diff } from "./diff.js";
import { Text, typeface } from "./text.js";
import { fieldLabel, fieldName, stepName } from "./wording.js";

/** The two sides of the preference pair, from the first step in which they differ. */
export function Preview({ review, onClose }: { review: Review; onClose: () => void }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current!.showModal(), []);
  const { revision, end, entries } = review;
  const isCorrupt = review.value.intent === "corrupt";
  const pair = trainedPair(revision, end, review.value);
  const { chosen, rejected } = pair ?? pairOf(revision, end);
  const differing = chosen.steps.findIndex((step, index) => step !== rejected.steps[index]);
  const shared = differing < 0 ? chosen.steps.length : differing;
  const invalid = entries.filter(({ problem, change }) => problem && !change).length;
  return (
    <dialog ref={dialog} aria-labelledby="preview-title" onClose={onClose}>
      <div class="card-head">
        <h2 id="preview-title">What this {isCorrupt ? "error" : "correction"} teaches</h2>
        <button type="button" class="end" onClick={() => dialog.current!.close()}>
          Close
        </button>
      </div>
      {invalid > 0 && <p class="note fault">Not shown: {counted(invalid, "edit")} with a problem.</p>}
      {revision.changes.length === 0 ? (
        <p>Nothing is edited, so this trace gives no {review.value.labels ? "pair" : "training row"}.</p>
      ) : !pair ? (
        <p>
          No edit comes before the step that a label or the log keeps out of training, so there is no pair of
          whole traces.
        </p>
      ) : (
        <>
          <p class="quiet">
            Both sides start with the task{shared > 0 && ` and ${counted(shared, "unchanged step")}`}.
            {pair.end !== end
              ? " They stop before the step that a label or the log keeps out of training."
              : end !== undefined && " They stop at the first action whose result is not known."}
          </p>
          <div class="panes">
            {(["chosen", "rejected"] as const).map((name) => (
              <SideView
                name={name}
                isEdited={(name === "chosen") !== isCorrupt}
                pair={{ chosen, rejected }}
                from={shared}
                revision={revision}
              />
            ))}
          </div>
        </>
      )}
    </dialog>
  );
}

interface SideProps {
  name: "chosen" | "rejected";
  pair: Record<"chosen" | "rejected", Side>;
  isEdited: boolean;
  from: number;
  revision: Revision;
}

function SideView({ name, pair, isEdited, from, revision }: SideProps): JSX.Element {
  const [side, other] = name === "chosen" ? [pair.chosen, pair.rejected] : [pair.rejected, pair.chosen];
  const opposite = new Set([...other.steps.flatMap(({ fields }) => fields), other.finalAnswer]);
  const replaced = revision.changes.filter((change) => change.op === "replace");
  const row = (field: Field, step?: Step): JSX.Element => {
    const change = replaced.find(({ before, after }) =>
      isEdited ? after === field : before === field && opposite.has(after),
    );
    const alone = !change && !opposite.has(field);
    return (
      <div class={`field ${typeface(field, step)}${alone ? " alone" : ""}`}>
        <span class="label">
          {fieldLabel(field, step)}
          {alone && ", on this side only"}
        </span>
        {change ? (
          <Diff
            before={change.before.text}
            after={change.after.text}
            without={isEdited ? "delete" : "insert"}
          />
        ) : (
          <Text text={field.text} lines={alone ? 12 : 3} />
        )}
      </div>
    );
  };
  return (
    <section class={`side ${name}`} aria-label={fieldName(name)}>
      <h3>{fieldName(name)}</h3>
      {side.steps.slice(from).map((step, index) => (
        <>
          <h4>{stepName(from + index)}</h4>
          {step.fields.map((field) => row(field, step))}
        </>
      ))}
      {side.finalAnswer && row(side.finalAnswer)}
      {side.steps.length <= from && !side.finalAnswer && <p class="quiet">Nothing follows.</p>}
    </section>
  );
}
