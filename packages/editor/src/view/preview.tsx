import { type Field, pairOf, type Side } from "@tracemend/core";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Review } from "../state/review.js";
import { Text, typeface } from "./text.js";
import { counted, fieldLabel, stepName } from "./wording.js";

/** The two sides of the preference pair, from the first step in which they differ. */
export function Preview({ review, onClose }: { review: Review; onClose: () => void }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current!.showModal(), []);
  const { revision, end, entries } = review;
  const { chosen, rejected } = pairOf(revision, end);
  const differing = chosen.steps.findIndex((step, index) => step !== rejected.steps[index]);
  const shared = differing < 0 ? chosen.steps.length : differing;
  const invalid = entries.filter(({ problem, change }) => problem && !change).length;
  return (
    <dialog ref={dialog} aria-labelledby="preview-title" onClose={onClose}>
      <div class="card-head">
        <h2 id="preview-title">What this correction teaches</h2>
        <button type="button" class="end" onClick={() => dialog.current!.close()}>
          Close
        </button>
      </div>
      {invalid > 0 && <p class="note fault">Not shown: {counted(invalid, "edit")} with a problem.</p>}
      {revision.changes.length === 0 ? (
        <p>Nothing is edited, so this trace gives no training row.</p>
      ) : (
        <>
          <p class="quiet">
            Both sides start with the task{shared > 0 && ` and ${counted(shared, "unchanged step")}`}.
            {end !== undefined && " They stop at the last action whose result is not known."}
          </p>
          <div class="panes">
            <SideView title="Chosen" side={chosen} other={rejected} from={shared} />
            <SideView title="Rejected" side={rejected} other={chosen} from={shared} />
          </div>
        </>
      )}
    </dialog>
  );
}

function SideView(props: { title: string; side: Side; other: Side; from: number }): JSX.Element {
  const { title, side, other, from } = props;
  const common = new Set([...other.steps.flatMap(({ fields }) => fields), other.finalAnswer]);
  const row = (field: Field): JSX.Element => (
    <div class={`field ${typeface(field)}${common.has(field) ? "" : " differs"}`}>
      <span class="label">
        {fieldLabel(field)}
        {!common.has(field) && " (differs)"}
      </span>
      <Text text={field.text} lines={common.has(field) ? 3 : 40} />
    </div>
  );
  return (
    <section class={`side ${title.toLowerCase()}`} aria-label={title}>
      <h3>{title}</h3>
      {side.steps.slice(from).map((step, index) => (
        <>
          <h4>{stepName(from + index)}</h4>
          {step.fields.map(row)}
        </>
      ))}
      {side.finalAnswer && row(side.finalAnswer)}
      {side.steps.length <= from && !side.finalAnswer && <p class="quiet">Nothing follows.</p>}
    </section>
  );
}
