import { PLACEHOLDERS } from "@tracemend/core";
import type { Run } from "./run.js";

// What a person wrote for one run holds that run's ids, names and amounts. None of them may reach another run
// that was not told them itself.

const WORDS = /[\p{L}\p{N}](?:[\p{L}\p{N}_@./-]*[\p{L}\p{N}])?/gu;

export const wordsIn = (text: string): string[] => text.match(WORDS) ?? [];

/** Whether a word names one thing, as `HAT110`, `order_7`, `ada@example.com` and `3058821` do. */
export function isIdentifier(word: string): boolean {
  return word.includes("@") || (/\d/.test(word) && (word.length >= 5 || /^\p{Lu}/u.test(word)));
}

/** The words of a fix that belong to the run for which it was written. */
export interface Particulars {
  /** Ids, and names and paths that the run was told. */
  names: string[];
  /** A number may have been worked out, so it stands nowhere in the run. */
  numbers: string[];
}

/** The particulars among the words that `after` has and `before` has not. `step` is where they were written. */
export function particularsIn(before: string, after: string, source: Run, step: number): Particulars {
  const old = new Set(wordsIn(before.toLowerCase()));
  const added = [...new Set(wordsIn(after))].filter((word) => !old.has(word.toLowerCase()));
  const isName = (word: string): boolean =>
    isIdentifier(word) ||
    Object.values<string>(PLACEHOLDERS).includes(word) ||
    (!/^[\p{Ll}\d]+$/u.test(word) && word.length > 1 && source.wasTold(word, step));
  return {
    names: added.filter(isName),
    numbers: added.filter((word) => /\d/.test(word) && !isName(word)),
  };
}

/** Whether a run could have written the particulars at this step. Another run of the same task has the same amounts. */
export function couldWrite(
  { names, numbers }: Particulars,
  target: Run,
  step: number,
  trustsNumbers: boolean,
): boolean {
  return [...names, ...(trustsNumbers ? [] : numbers)].every((word) => target.knew(word, step));
}
