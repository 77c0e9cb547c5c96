import type { EditedTrace } from "../rows/row-format.js";
import type { RevisedTurn } from "../rows/turns/revised-turns.js";
import { spanAt } from "../rows/turns/turn.js";
import type { Voice } from "../rows/turns/voice.js";

/** Whether the better side of a turn holds one of the `barredSteps`. Of a corruption, that is the original. */
export function isBarredTurn(
  { steps, span, from }: RevisedTurn,
  barred: readonly number[],
  { revision: { original }, intent }: EditedTrace,
  voice: Voice,
): boolean {
  if (barred.length === 0) return false;
  const answer = original.steps.length;
  if (span.answer && barred.includes(answer)) return true;
  if (steps.some(({ index, inserted }) => !inserted && barred.includes(index))) return true;
  if (intent !== "corrupt") return false;
  const replaced = spanAt(original, from, voice);
  return barred.some((index) => (index === answer ? replaced.answer : index >= from && index < replaced.end));
}
