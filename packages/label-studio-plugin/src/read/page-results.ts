import { CHANGED_BY_HAND, InputError, Json, type Origin, originSchema, parseWith } from "@tracemend/core";
import * as z from "zod";
import { isTicked, type Result, resultsOf, entryText } from "../annotation/results.js";
import { BOXES_SHOWN, controlNamed, OTHER_CHANGES, partsOf, PROPOSED, RESTORED } from "../controls.js";

/** The results, with those that are packed into `other_changes` in its place. */
export function unpacked(results: readonly Result[]): readonly Result[] {
  if (!results.some(({ name }) => name === OTHER_CHANGES)) return results;
  return results.flatMap((result) => {
    if (result.name !== OTHER_CHANGES) return [result];
    return (result.texts ?? []).flatMap((entry) => {
      const packed = Json.tryParse(entryText(entry));
      if (packed?.type !== "object") {
        throw new InputError({
          field: OTHER_CHANGES,
          cause: "this box must hold a JSON object that tracemend wrote.",
          remedy: "Open the annotation and delete the entry.",
        });
      }
      return packed
        .members()
        .map(({ name, value }) => ({ name, value, texts: value.get("text")?.items(), exact: true as const }));
    });
  });
}

const storedOrigin = z.lazy(() => originSchema.extend({ format_version: z.literal(1) }));

/** The origin that the result `proposed` holds. */
export function originIn({ name, texts }: Result): Origin {
  const stored = Json.tryParse(texts?.[0]?.string ?? "")?.toJSON();
  return originSchema.parse(parseWith(storedOrigin, stored, { field: name, remedy: CHANGED_BY_HAND }));
}

/** The origin that a prediction holds. An annotation has its own copy, unless a person deleted `other_changes`. */
export function predictedOrigin(prediction: Json): Origin | undefined {
  const note = unpacked(resultsOf(prediction)).find(({ name, exact }) => name === PROPOSED && exact);
  return note && originIn(note);
}

/**
 * Those of a task's pre-filled boxes that the page showed when it saved this annotation. Undefined if nothing
 * proves that it did: a draft, a prediction or another config leaves boxes out without anyone clearing them.
 */
export function shownBoxes(results: readonly Result[], offered: readonly string[]): string[] | undefined {
  if (offered.length === 0) return [];
  const bases = results.findLast(({ name }) => name === BOXES_SHOWN)?.texts?.[0]?.string?.split(" ");
  if (!bases) return undefined;
  return offered.filter((name) => {
    const control = controlNamed(name);
    return control.kind === "box" && bases.includes(partsOf(control.field)?.base ?? "");
  });
}

/**
 * The boxes that had no result when the page last vouched for them all, and have one now. Results stay in the
 * order in which they were made, so these follow the proof and the tick.
 */
export function lateBoxes(results: readonly Result[], shown: readonly string[]): string[] {
  const last = results.findLastIndex(
    (one) => one.name === BOXES_SHOWN || (one.name === RESTORED && isTicked(one)),
  );
  if (last === results.length - 1) return [];
  const offered = new Set(shown);
  return results
    .slice(last + 1)
    .flatMap(({ name, texts }) => (offered.has(name) && texts?.length ? name : []));
}
