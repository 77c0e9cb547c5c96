import type { Trace } from "../trace/trace.js";
import { type Facts, traceFacts, type WorkFacts, workFacts } from "./facts.js";
import type { Condition, Filter } from "./parse-filter.js";
import { searchedText, searchWords } from "./words.js";

/** Whether one value of a fact passes a condition. Letter case does not count, and a file also answers to its name. */
export function holds({ key, operator, values }: Condition, fact: string | number): boolean {
  if (operator === "exists") return true;
  if (typeof fact === "number") return values.some((value) => compares(fact, operator, Number(value)));
  const text = fact.toLowerCase();
  if (operator === "~") return values.some((value) => text.includes(value));
  return values.includes(text) || (key === "file" && values.includes(text.split(/[\\/]/).at(-1)!));
}

function compares(fact: number, operator: Condition["operator"], value: number): boolean {
  if (fact === value) return operator.endsWith("=");
  return operator.startsWith(fact < value ? "<" : ">");
}

/** What a filter can ask that the trace itself does not say. */
interface Surroundings {
  /** Where it was read. */
  file?: string | undefined;
  /** A person's submission for it. */
  work?: WorkFacts;
  replayPassed?: boolean | undefined;
}

/** Whether a trace passes a filter. */
export function matchesFilter(
  filter: Filter,
  trace: Trace,
  { file, work = workFacts(), replayPassed }: Surroundings = {},
): boolean {
  // Neither is worked out unless the filter asks.
  let facts: Facts | undefined;
  let words: string | undefined;
  const passes = (part: Filter): boolean => {
    switch (part.kind) {
      case "and":
        return part.filters.every(passes);
      case "or":
        return part.filters.some(passes);
      case "not":
        return !passes(part.filter);
      case "words":
        return (words ??= ` ${searchWords(searchedText(trace))}`).includes(` ${part.words}`);
      case "condition":
        facts ??= { ...traceFacts(trace, file, replayPassed), ...work };
        return [facts[part.key] ?? []].flat().some((value) => holds(part, value));
    }
  };
  return passes(filter);
}
