import type { Card } from "../../state/cards.js";
import { isEdit } from "../../state/check-entry.js";
import type { Diagnosis } from "../../state/diagnosis.js";
import { stepName, valueList } from "../wording.js";

/** Each sign has a shape of its own, so that none is told by its colour alone. */
export const SIGNS = {
  fault: { glyph: "▶", meaning: "Likeliest fault" },
  changes: { glyph: "●", meaning: "Changes something" },
  failed: { glyph: "✕", meaning: "Failed" },
  repeats: { glyph: "↻", meaning: "Repeats" },
  "new-value": { glyph: "?", meaning: "Value from nowhere" },
  differs: { glyph: "≠", meaning: "First difference" },
  edited: { glyph: "✎", meaning: "Edited" },
};

export interface Sign {
  kind: keyof typeof SIGNS;
  text: string;
}

export const signOf = (kind: Sign["kind"]): Sign => ({ kind, text: SIGNS[kind].meaning });

/** What stands out in a step as it was recorded. Of a step that has since changed, it may no longer be true. */
export function recordedSigns(card: Card, { marks }: Diagnosis): Sign[] {
  const own = card.kind === "recorded" && !card.entries.some(isEdit) ? marks[card.index] : undefined;
  if (!own) return [];
  const values = own.newValues.map(({ value }) => value);
  const signs: (Sign | false)[] = [
    own.changes && signOf("changes"),
    own.failed && signOf("failed"),
    own.repeats !== undefined && { kind: "repeats", text: `Repeats ${stepName(own.repeats).toLowerCase()}` },
    values.length > 0 && { kind: "new-value", text: `Stands nowhere earlier: ${valueList(values)}` },
  ];
  return signs.filter((sign) => sign !== false);
}
