import { type Field, isBlank, toolCallOf, type Trace } from "@tracemend/core";
import { deleteStep, type Draft, insertStep, rewriteNewStep } from "./draft.js";
import type { NewBox } from "./new-step.js";

/** A turn's calls are `action`, `action2` and so on, and their results `observation`, `observation2`. */
const NUMBERED = /^(action|observation)(\d*)$/;

const numberOf = ({ name }: Field): number | undefined => {
  const parts = NUMBERED.exec(name);
  return parts ? Number(parts[2] || 1) : undefined;
};

/** Whether a field is one of several calls in a step that can be written again without it, with nothing lost. */
export function canRemoveCall({ steps }: Trace, index: number, call: Field): boolean {
  const { fields } = steps[index]!;
  const calls = fields.filter((field) => toolCallOf(field) && numberOf(field) !== undefined);
  const isCopied = ({ images, unshown, author }: Field): boolean =>
    !images?.length && !unshown && author !== "user";
  // Results in a step of their own could not be told apart.
  return (
    calls.length > 1 && calls.includes(call) && fields.every(isCopied) && steps[index + 1]?.isModels !== false
  );
}

/**
 * Deletes the step and inserts it again without one call and its result. So the recorded turn is the rejected side,
 * and the shorter one is chosen. The new step is the draft's last entry.
 */
export function removeCall(draft: Draft, trace: Trace, index: number, call: Field): Draft {
  const removed = numberOf(call)!;
  const boxes = trace.steps[index]!.fields.flatMap((field): NewBox[] => {
    const { name, text, encoding } = field;
    const number = numberOf(field);
    if (number === removed || isBlank(text)) return [];
    if (number === undefined || number < removed) return [{ name, text, encoding }];
    return [{ name: name.replace(NUMBERED, "$1") + (number > 2 ? number - 1 : ""), text, encoding }];
  });
  const next = insertStep(deleteStep(draft, index), trace, index);
  return rewriteNewStep(next, next.entries.at(-1)!.key, { shape: "fields", boxes });
}
