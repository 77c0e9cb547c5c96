import { InputError } from "../problem.js";
import { nearestName } from "../text/nearest-name.js";
import { FACT_TYPES, type FactKey } from "./facts.js";
import { searchWords } from "./words.js";

/** A question about one fact. It holds if one of the fact's values passes for one of `values`. */
export interface Condition {
  kind: "condition";
  key: FactKey;
  /** `~` is "contains", and `exists` is what `key=*` asks. */
  operator: "=" | "~" | "<" | "<=" | ">" | ">=" | "exists";
  /** In lower case. */
  values: string[];
}

export type Filter =
  | Condition
  /** These `searchWords` stand in the trace in this order. The last may be the start of a longer word. */
  | { kind: "words"; words: string }
  | { kind: "not"; filter: Filter }
  | { kind: "and" | "or"; filters: Filter[] };

/** A filter that cannot be understood. `position` counts its characters from 0. */
export class FilterError extends InputError {
  constructor(
    readonly position: number,
    cause: string,
    remedy: string,
  ) {
    super({ cause: `The filter, at character ${position + 1}: ${cause}`, remedy });
  }
}

const MAX_LENGTH = 10_000;
const MAX_DEPTH = 20;
const QUOTED = String.raw`"(?:[^"]|"")*"`;
const VALUE = String.raw`(?:${QUOTED}|[^\s(),"]+)`;
const TOKEN = new RegExp(
  String.raw`(?<key>[a-z_]\w*)\s*(?<operator>!=|!~|<=|>=|==|[=~<>])\s*(?<values>${VALUE}(?:,\s*${VALUE})*)?` +
    String.raw`|[()]|-(?=\S)|${QUOTED}|[^\s()"]+|"`,
  "gi",
);

/**
 * Reads a filter such as `outcome=failure steps>10 (tool=refund,cancel or "out of stock") -failed_call=*`.
 * An empty one matches every trace. Throws a `FilterError`.
 */
export function parseFilter(text: string): Filter {
  if (text.length > MAX_LENGTH)
    throw new FilterError(MAX_LENGTH, "it is too long.", `Keep it under ${MAX_LENGTH} characters.`);
  const tokens = [...text.matchAll(TOKEN)];
  let next = 0;
  const peek = (): string | undefined => tokens[next]?.[0].toLowerCase();
  const take = (...words: string[]): boolean => words.includes(peek() ?? "") && ++next > 0;
  const fail = (cause: string, remedy: string): FilterError =>
    new FilterError(tokens[next]?.index ?? text.length, cause, remedy);

  function alternatives(depth: number): Filter {
    const filters = [conjunction(depth)];
    while (take("or")) filters.push(conjunction(depth));
    return filters.length === 1 ? filters[0]! : { kind: "or", filters };
  }

  function conjunction(depth: number): Filter {
    const filters = [term(depth)];
    while (take("and") || ![undefined, "or", ")"].includes(peek())) filters.push(term(depth));
    return filters.length === 1 ? filters[0]! : { kind: "and", filters };
  }

  function term(depth: number): Filter {
    if (depth > MAX_DEPTH) throw fail("it is nested too deeply.", `Use at most ${MAX_DEPTH} levels.`);
    if (take("not", "-")) return { kind: "not", filter: term(depth + 1) };
    if (take("(")) {
      const inner = alternatives(depth + 1);
      if (!take(")")) throw fail("a bracket is not closed.", "Add a ).");
      return inner;
    }
    const token = tokens[next];
    if (!token || ["and", "or", ")"].includes(peek()!))
      throw fail("a condition is missing.", "Write one, such as outcome=failure, or a word to search for.");
    if (token[0] === '"') throw fail("a quote is not closed.", 'Add a ".');
    const filter = token.groups!.key === undefined ? wordsOf(token) : conditionOf(token);
    next++;
    return filter;
  }

  if (tokens.length === 0) return { kind: "and", filters: [] };
  const filter = alternatives(0);
  if (next < tokens.length) throw fail("this bracket closes nothing.", "Remove it.");
  return filter;
}

const unquoted = (text: string): string =>
  text.startsWith('"') ? text.slice(1, -1).replaceAll('""', '"') : text;

/** The condition that a fact has this value, as a person would type it. */
export function conditionText(key: FactKey, value: string | number): string {
  const text = String(value);
  return `${key}=${/^[^\s(),"=*]+$/.test(text) ? text : `"${text.replaceAll('"', '""')}"`}`;
}

function wordsOf({ 0: text, index }: RegExpExecArray): Filter {
  // Searching for the two words instead would quietly give other traces.
  const key = /^(\w+):./.exec(text)?.[1]!.toLowerCase() ?? "";
  if (Object.hasOwn(FACT_TYPES, key))
    throw new FilterError(index, "a colon compares nothing.", `Write ${text.replace(":", "=")}.`);
  const words = searchWords(unquoted(text));
  if (words !== "") return { kind: "words", words };
  throw new FilterError(index, `${text} has no letter or digit to search for.`, "Remove it.");
}

function conditionOf({ groups, index }: RegExpExecArray): Filter {
  const { operator: typed = "", values: listed } = groups!;
  const name = groups!.key!.toLowerCase();
  const fail = (cause: string, remedy: string): FilterError => new FilterError(index, cause, remedy);
  const oneOf = (word: string, known: readonly string[]): string => {
    const nearest = nearestName(word, known);
    return nearest ? `Did you mean ${nearest}?` : `Write one of ${known.join(", ")}.`;
  };

  if (!Object.hasOwn(FACT_TYPES, name)) {
    const remedy = `${oneOf(name, Object.keys(FACT_TYPES))} To search for text, put it in double quotes.`;
    throw fail(`there is no key "${name}".`, remedy);
  }
  const key = name as FactKey;
  if (listed === undefined) throw fail(`${key}${typed} has no value.`, `Add one, or * for any.`);
  const plain = typed.replace(/^[!=](?=.)/, "") as Condition["operator"];
  const operator = plain === "=" && listed === "*" ? "exists" : plain;
  const spelt = operator === "exists" ? [] : listed.match(new RegExp(VALUE, "g"))!;
  const values = spelt.map((value) => unquoted(value).toLowerCase());

  const type = FACT_TYPES[key];
  if (type !== "number" && /[<>]/.test(operator)) throw fail(`${key} is not a number.`, "Use =, != or ~.");
  if (type === "number" && operator === "~") throw fail(`${key} is a number.`, "Use =, !=, < or >.");
  for (const value of values) {
    if (type === "number" && (value.trim() === "" || !Number.isFinite(Number(value))))
      throw fail(`"${value}" is not a number.`, `Write one, as in ${key}${typed}1.`);
    if (typeof type !== "string" && operator === "=" && !type.includes(value))
      throw fail(`${key} is never "${value}".`, oneOf(value, type));
  }
  const condition: Condition = { kind: "condition", key, operator, values };
  return typed.startsWith("!") ? { kind: "not", filter: condition } : condition;
}
