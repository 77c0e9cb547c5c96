import type { Json } from "../json/json.js";
import type { Step } from "../trace/step.js";
import type { Trace } from "../trace/trace.js";
import { type Action, commandOf } from "./actions.js";
import { simpleCommands } from "./commands.js";

/** A value in an action that stands nowhere earlier in the run, so that the model may have made it up. */
export interface NewValue {
  /** Its place among a call's arguments, as in `flights[0].number`. Undefined in a text command. */
  argument: string | undefined;
  value: string;
}

/** The words of all that a run has seen so far. */
export class SeenWords {
  private readonly words = new Set<string>();

  /** Starts with the prompt and the tool lists. */
  constructor(trace: Trace, tools: Json | undefined) {
    for (const list of [trace.tools, tools]) this.add(list?.toString() ?? "");
    for (const { text } of [...trace.prompt, trace.task]) this.add(text);
  }

  addStep({ fields }: Step): void {
    for (const { text } of fields) this.add(text);
  }

  private add(text: string): void {
    for (const word of wordsIn(text)) {
      this.words.add(word);
      // `order_1234` also makes `1234` known.
      if (word.includes("_")) for (const part of word.split("_")) this.words.add(part);
    }
  }

  /** Whether each word of the value was seen. */
  has(value: string): boolean {
    return wordsIn(value).every((word) => this.words.has(word));
  }
}

export function wordsIn(text: string): string[] {
  // Results are often JSON in a string, where `\n` would stick to the next word. `1,250` is the number 1250.
  const plain = text.toLowerCase().replace(/\\[nrt]/g, " ");
  const numbers = plain.match(/\b\d{1,3}(,\d{3}){1,5}\b/g)?.map((number) => number.replaceAll(",", "")) ?? [];
  return [...(plain.match(/[a-z\d_]+/g) ?? []), ...numbers];
}

/** Each string and number in a value, with its place. */
function leavesOf(value: Json, path = ""): { path: string; text: string }[] {
  if (value.id !== undefined) return [{ path, text: value.id }];
  return [
    ...value.items().flatMap((item, at) => leavesOf(item, `${path}[${at}]`)),
    ...value.mapMembers((name, member) => leavesOf(member, path === "" ? name : `${path}.${name}`)).flat(),
  ];
}

const ID_ARGUMENT = /(\bid|_id|[a-z]I[dD])s?(\[\d+\])?$/;
const DATE_OR_TIME = /^(\d{4}[-/]\d\d?[-/]\d|\d\d?[-/]\d\d?[-/]\d|\d\d?:\d\d)/;
const EMAIL = /^[\w.+-]+@[\w-]+\.[\w.]+$/;
const FILE = /^[\w.~/-]*\w\.[a-z]\w{0,4}$/;
const MAX_LENGTH = 200;

/**
 * Whether a value can only be copied, as an id or an address is. Models rightly work out dates, amounts and
 * search terms, and to mark those would mark most calls.
 */
function isIdentifier(text: string, path: string): boolean {
  if (text.length < 3 || text.length > MAX_LENGTH || /\s/.test(text) || DATE_OR_TIME.test(text)) return false;
  const isCode = /^#?[\w-]{5,}$/.test(text) && /[a-z#]/i.test(text) && /\d.*\d/.test(text);
  return isCode || ID_ARGUMENT.test(path) || EMAIL.test(text);
}

/** The ids, addresses and paths of files in an action, each once. */
export function identifiersIn(action: Pick<Action, "call" | "text">): (NewValue & { isFile: boolean })[] {
  const { call, text } = action;
  // As in `lookup("A1234")`, or else as a shell reads it.
  const words =
    !call && /^[\w.]+[([]/.test(text)
      ? text.split(/[\s"'=,()[\]]+/, 100).slice(1)
      : simpleCommands(commandOf(action) ?? "").flatMap((simple) => simple.slice(1));
  const leaves = [
    ...(call ? leavesOf(call.arguments) : []),
    ...words.filter((word) => !word.startsWith("-")).map((word) => ({ path: "", text: word })),
  ];
  const found = new Map<string, NewValue & { isFile: boolean }>();
  for (const { path, text: value } of leaves) {
    const isFile = value.length <= MAX_LENGTH && value.includes("/") && FILE.test(value);
    if ((isFile || isIdentifier(value, path)) && !found.has(value))
      found.set(value, { argument: path || undefined, value, isFile });
  }
  return [...found.values()];
}

/** Agents name the files that they create, and guess others well, so a new path counts only if the action failed. */
export function newValuesIn(action: Action, seen: SeenWords): NewValue[] {
  return identifiersIn(action)
    .filter(({ value, isFile }) => (action.failed || !isFile) && !seen.has(value))
    .map(({ argument, value }) => ({ argument, value }));
}
