import type { Trace } from "../trace/trace.js";

/** Scripts that put no space between words. Each of their characters counts as a word. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;

/** The words of a text as a search sees them: runs of letters and digits, in lower case, with one space between. */
export function searchWords(text: string): string {
  return text
    .toLowerCase()
    .replace(UNSPACED, " $& ")
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, " ")
    .trim();
}

/** All that a search looks at. The system prompt is left out, since every trace of a file tends to share it. */
export function searchedText({ id, task, steps, finalAnswer }: Trace): string {
  const fields = [task, ...steps.flatMap((step) => step.fields), ...(finalAnswer ? [finalAnswer] : [])];
  return [id, ...fields.map((field) => field.text)].join("\n");
}
