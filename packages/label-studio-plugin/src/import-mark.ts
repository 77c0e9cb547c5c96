import { contentId, type Correction, Json } from "@tracemend/core";
import { IMPORTED } from "./controls.js";
import { annotatorOf } from "./read/annotator.js";
import { type Result, resultsOf } from "./read/results.js";
import { TASK_TAG } from "./write/results.js";

interface Mark {
  annotator: Json;
  /** Stays the same when the annotation is changed in Label Studio, so it is not pushed again. */
  correction: string;
}

/** The result that says whose a pushed correction is. Label Studio credits them all to the token's user. */
export function importMark({ annotator: name, edits, confirmed = [] }: Correction): object {
  // A bare number would pass for a user of this server, and an address would come back in every export.
  const annotator = annotatorOf(Json.from(name)).replace(/^\d+$/, "imported-$&");
  const changes = [
    ...edits.map((edit) => [
      edit.op,
      edit.step,
      "field" in edit && edit.field,
      "text" in edit && edit.text,
      edit.reason,
    ]),
    ...confirmed.map(({ step, field }) => [step, field]),
  ];
  const correction = contentId(Json.from([annotator, changes.map((one) => JSON.stringify(one)).sort()]));
  const value = { text: [JSON.stringify({ format_version: 1, annotator, correction })] };
  return { id: IMPORTED, from_name: IMPORTED, to_name: TASK_TAG, type: "textarea", value };
}

/** What the mark among these results says. */
export function markIn(results: readonly Result[]): Mark | undefined {
  const mark = Json.tryParse(results.find(({ name }) => name === IMPORTED)?.texts?.[0]?.string ?? "");
  const [annotator, correction] = [mark?.get("annotator"), mark?.get("correction")?.string];
  return annotator && correction !== undefined ? { annotator, correction } : undefined;
}

/** The mark of an annotation. A copy that someone has made of a pushed one is their own work. */
export function importMarkOf(annotation: Json, results = resultsOf(annotation)): Mark | undefined {
  return annotation.get("parent_annotation")?.present ? undefined : markIn(results);
}
