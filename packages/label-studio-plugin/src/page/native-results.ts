import { contentId, isFieldName, Json, type Trace } from "@tracemend/core";
import type { EditorValue } from "@tracemend/editor";
import { resultsOf } from "../annotation/results.js";
import { controlIn, OTHER_CHANGES } from "../controls.js";
import { readEdits } from "../read/read-edits.js";
import type { TaskData } from "../read/task-data.js";
import { resultsFor } from "../write/results.js";
import { type Annotation, inAction, type Studio, type Tag } from "./studio.js";

/** What the annotation's results say, as an export would read them. Throws an `InputError` where it would. */
export function readValue(annotation: Annotation, data: TaskData): EditorValue {
  const { edits, confirmed, kept, labels, replay, origin } = readEdits(
    resultsOf(Json.from({ result: annotation.serializeAnnotation() })),
    data,
  );
  return {
    edits,
    confirmed,
    ...(kept && { kept }),
    ...(labels && { labels }),
    ...(replay && { replay }),
    ...(origin && { origin }),
  };
}

/** The same for two values that would be stored alike, whatever the order of their edits. */
export function fingerprintOf(trace: Trace, value: EditorValue): string {
  const results = resultsFor(trace, value, { has: () => true });
  return contentId(Json.from(results.map((result) => JSON.stringify(result)).sort()));
}

/** Makes our results hold this value. Those of controls that a team has added stay. */
export function writeValue(
  annotation: Annotation,
  { trace, hidesOutcome }: TaskData,
  value: EditorValue,
): void {
  const wanted = new Map(
    resultsFor(trace, value, annotation.names, hidesOutcome).map((result) => [result.from_name, result]),
  );
  const held = (): Map<unknown, string> =>
    new Map(
      annotation.serializeAnnotation().map((result) => [result.from_name, JSON.stringify(result.value)]),
    );
  let values = held();
  const isHeld = (name: string): boolean => values.get(name) === JSON.stringify(wanted.get(name)?.value);

  inAction(annotation, () => {
    for (const { from_name: tag, area } of annotation.results) {
      if (!isOurs(trace, tag.name) || isHeld(tag.name)) continue;
      annotation.deleteArea(area);
      tag.needsUpdate();
    }
    const missing = [...wanted.values()].filter((result) => !isHeld(result.from_name));
    if (missing.length > 0)
      annotation.deserializeResults(missing.map((result) => ({ ...result, origin: "manual" })));
  });
  // Label Studio passes over a result that it has no place for, and says nothing.
  values = held();
  const lost = [...wanted.keys()].filter((name) => !isHeld(name));
  if (lost.length > 0) throw new Error(`Label Studio did not take the results for ${lost.join(", ")}.`);
}

/** Submit would add the text of every stock box, so they are emptied while the editor stands in for them. */
export function silenceBoxes(annotation: Annotation, trace: Trace): void {
  inAction(annotation, () => {
    // The light config requires something in this box, and checks before the script has its turn.
    for (const tag of boxesOf(annotation, trace))
      tag.setValue(tag.name === OTHER_CHANGES && tag.required ? "{}" : "");
  });
}

/** Fills the stock boxes in again, with the editor's last text where a result for it may be missing. */
export function restoreBoxes(
  annotation: Annotation,
  { trace, hidesOutcome }: TaskData,
  studio: Studio,
  value: EditorValue,
): void {
  inAction(annotation, () => {
    for (const tag of boxesOf(annotation, trace)) tag.updateValue(studio);
    const held = new Set(annotation.results.map(({ from_name }) => from_name.name));
    for (const { from_name: name, value: wanted } of resultsFor(
      trace,
      value,
      annotation.names,
      hidesOutcome,
    )) {
      if ("text" in wanted && !held.has(name)) annotation.names.get(name)?.setValue(wanted.text[0]!);
    }
  });
}

function boxesOf(annotation: Annotation, trace: Trace): Tag[] {
  return [...annotation.names.values()].filter((tag) => tag.type === "textarea" && isOurs(trace, tag.name));
}

function isOurs(trace: Trace, name: string): boolean {
  const control = controlIn(trace, name);
  if ("box" in control && control.kind !== "label") return isOurs(trace, control.box);
  if (control.kind === "box") return control.step === null || isFieldName(trace, control.field);
  return control.kind !== "unknown" && control.kind !== "imported_from";
}
