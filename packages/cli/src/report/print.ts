import { describeProblem, grouped, type Problem } from "@tracemend/core";

export const SHOWN_PROBLEMS = 5;

/** Messages quote traces, and a control character in one could drive the terminal. */
export function printable(text: string): string {
  return text.replace(
    /[^\P{Cc}\n]/gu,
    (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );
}

/** A part of a command's result, as data and as lines. */
export interface Section {
  data: object;
  lines: readonly string[];
}

let isResultPrinted = false;

/** Whether the command has come as far as its result. By then, all its files are written. */
export const hasResult = (): boolean => isResultPrinted;

/** Prints a command's result: the data with `--json`, else the lines. Each of `more` is a paragraph. */
export function printResult(
  json: boolean | undefined,
  data: object,
  lines: readonly string[],
  more: readonly Section[] = [],
): void {
  isResultPrinted = true;
  const whole = more.reduce((all, section) => ({ ...all, ...section.data }), data);
  const paragraphs = [lines, ...more.map((section) => section.lines)].map((part) => part.join("\n"));
  console.log(json ? JSON.stringify(whole, null, 2) : printable(paragraphs.filter(Boolean).join("\n\n")));
}

/** The same for a command whose stdout holds a shard. */
export function printResultToStderr(
  json: boolean | undefined,
  data: object,
  lines: readonly string[],
  more: Section,
): void {
  console.error(
    json ? JSON.stringify({ ...data, ...more.data }) : printable([...lines, ...more.lines].join("\n")),
  );
}

export const percent = (share: number): string => `${Number((100 * share).toFixed(1))}%`;

/** The lines of the paragraphs that have any, with a blank line between them. */
export function withBlankLines(paragraphs: readonly string[][]): string[] {
  return paragraphs
    .filter((lines) => lines.length > 0)
    .flatMap((lines, at) => (at > 0 ? ["", ...lines] : lines));
}

/** The counts that are not zero, each with its words, as in `3 passed, 1 failed`. */
export function countsInWords(counts: object, words: Record<string, string>): string {
  const known = new Map(Object.entries(counts as Record<string, number>));
  const parts = Object.entries(words).flatMap(([key, text]) =>
    known.get(key) ? `${grouped(known.get(key)!)} ${text}` : [],
  );
  return parts.join(", ");
}

/** The first few of `total` problems, indented. */
export function problemLines(problems: readonly Problem[], total: number): string[] {
  const shown = problems.slice(0, SHOWN_PROBLEMS);
  const lines = shown.map((problem) => `  - ${describeProblem(problem).replaceAll("\n", "\n    ")}`);
  return total > shown.length ? [...lines, `  ... and ${total - shown.length} more`] : lines;
}

/** A text as one word of a command that the user can paste. */
export function shellWord(text: string): string {
  return /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
