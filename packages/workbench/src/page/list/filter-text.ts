import { conditionText, type FactKey, type Filter, FilterError, parseFilter } from "@tracemend/core";

// Clicks and suggestions change the text of the filter, and keep the rest of it as the person typed it.

export function tryFilter(text: string): Filter | FilterError {
  try {
    return parseFilter(text);
  } catch (error) {
    if (error instanceof FilterError) return error;
    throw error;
  }
}

/** The condition that a fact has this value, or with null that a trace lacks the fact. */
export const conditionFor = (key: FactKey, value: string | number | null): string =>
  value === null ? `-${key}=*` : conditionText(key, value);

/** Cuts a filter at each space that is outside quotes and brackets. */
function termsOf(text: string): string[] {
  const terms = [""];
  let depth = 0;
  for (const [piece] of text.matchAll(/"[^"]*"?|,\s*|\s+|./gs)) {
    depth += piece === "(" ? 1 : piece === ")" ? -1 : 0;
    if (depth === 0 && piece.trim() === "") terms.push("");
    else terms[terms.length - 1] += piece;
  }
  return terms.filter(Boolean);
}

/** Narrows a filter by one more condition. */
export function withCondition(text: string, condition: string): string {
  const terms = termsOf(text);
  const hasOr = terms.some((term) => term.toLowerCase() === "or");
  if (hasOr) return `(${text.trim()}) ${condition}`;
  return [...terms, ...(splitOff(text, (term) => term === condition).term ? [] : [condition])].join(" ");
}

/** Takes out the last term that `isWanted`, unless a word such as `or` or `not` ties it to another. */
function splitOff(text: string, isWanted: (term: string) => boolean): { rest: string; term?: string } {
  const terms = termsOf(text);
  const isWord = (word: RegExp, index: number): boolean => word.test(terms[index] ?? "");
  if (terms.some((_, index) => isWord(/^or$/i, index))) return { rest: text };
  const at = terms.findLastIndex(
    (term, index) => isWanted(term) && !isWord(/^(not|and)$/i, index - 1) && !isWord(/^and$/i, index + 1),
  );
  return at < 0 ? { rest: text } : { rest: terms.toSpliced(at, 1).join(" "), term: terms[at]! };
}

/** A filter as the condition that picks one group of `key`, if it has one, and all the rest. */
export const splitGroup = (text: string, key: FactKey): { rest: string; term?: string } =>
  splitOff(text, (term) => new RegExp(`^(${key}=((".*")|[^,*]+)|-${key}=\\*)$`, "s").test(term));

/** What is being typed at the caret: a key, or a value of `key`. `start` is where it begins. */
export interface Typed {
  key?: string;
  prefix: string;
  start: number;
}

/** Undefined inside a quoted phrase, where nothing can be suggested. */
export function typedAt(text: string, caret: number): Typed | undefined {
  const before = text.slice(0, caret);
  // Closed quotes are blanked out, so that nothing in them is taken for a key.
  const blanked = before.replace(/"[^"]*"/g, (quoted) => "_".repeat(quoted.length));
  const value = /(\w+)(?:!?[=~]|[<>]=?)(?:[^\s(),"]+,)*("[^"]*|[^\s(),"=]*)$/.exec(blanked);
  if (value && !blanked.slice(0, value.index).includes('"')) {
    const start = caret - value[2]!.length;
    return { key: value[1]!.toLowerCase(), prefix: before.slice(start).replaceAll('"', ""), start };
  }
  const word = /(?:^|[\s(])-?(\w*)$/.exec(blanked)?.[1];
  if (word === undefined || blanked.includes('"')) return undefined;
  return { prefix: before.slice(caret - word.length), start: caret - word.length };
}
