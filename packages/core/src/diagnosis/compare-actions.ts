import { exactNumber, jsonEqual } from "../json/equal.js";
import { Json } from "../json/json.js";
import { type Action, commandOf } from "./actions.js";

/** One place in which two calls differ. Values are JSON text, and undefined where a call has none. */
export interface ArgumentDifference {
  /** As in `flights[0].date`. Empty for a whole text command. */
  path: string;
  made: string | undefined;
  wanted: string | undefined;
}

type Comparable = Pick<Action, "call" | "text">;

/** The innermost places in which two values differ. */
export function valueDifferences(made?: Json, wanted?: Json, path = ""): ArgumentDifference[] {
  if (made?.type === "object" && wanted?.type === "object") {
    const [mine, theirs] = [membersOf(made), membersOf(wanted)];
    return [...new Set([...mine.keys(), ...theirs.keys()])].flatMap((key) =>
      valueDifferences(mine.get(key), theirs.get(key), path === "" ? key : `${path}.${key}`),
    );
  }
  if (made?.type === "array" && wanted?.type === "array") {
    const [mine, theirs] = [made.items(), wanted.items()];
    const longer = mine.length > theirs.length ? mine : theirs;
    return longer.flatMap((_, at) => valueDifferences(mine[at], theirs[at], `${path}[${at}]`));
  }
  if (made && wanted && jsonEqual(made, wanted)) return [];
  return [{ path, made: made?.toString(), wanted: wanted?.toString() }];
}

const membersOf = (object: Json): Map<string, Json> =>
  new Map(object.mapMembers((name, value) => [name, value] as const));

export function argumentDifferences(made: Comparable, wanted: Comparable): ArgumentDifference[] {
  const [mine, theirs] = [made, wanted].map(({ call, text }) => call?.arguments ?? Json.from(text));
  return valueDifferences(mine, theirs);
}

/** A text that is equal for equal actions, whatever the order of their keys and the spelling of their numbers. */
export function actionKey({ call, text }: Comparable): string {
  return call ? `${call.name} ${canonical(call.arguments, true)}` : text;
}

/**
 * Like `actionKey`, but for actions of different runs. No two runs word a summary or a commit message alike, so
 * prose does not count, and of a shell tool only the command does.
 */
export function looseKey(action: Comparable): string {
  const { call, text } = action;
  if (!call) return text;
  const command = commandOf(action);
  return `${call.name} ${command?.includes(" ") ? command : canonical(call.arguments, false)}`;
}

const MIN_PROSE_WORDS = 8;

function canonical(value: Json, withProse: boolean): string {
  switch (value.type) {
    case "object": {
      const members = value.mapMembers(
        (name, member) => `${JSON.stringify(name)}:${canonical(member, withProse)}`,
      );
      return `{${members.sort().join()}}`;
    }
    case "array":
      return `[${value
        .items()
        .map((item) => canonical(item, withProse))
        .join()}]`;
    case "number":
      return exactNumber(value.toString());
    case "string": {
      const text = value.string!;
      return !withProse && text.split(" ", MIN_PROSE_WORDS).length === MIN_PROSE_WORDS
        ? "prose"
        : JSON.stringify(text);
    }
    default:
      return value.toString();
  }
}

/** The actions that `others` lacks. Each of the others accounts for one, so a change that was made twice is found. */
export function notAmong(actions: readonly Action[], others: readonly Action[]): Action[] {
  const left = new Map<string, number>();
  for (const key of others.map(looseKey)) left.set(key, (left.get(key) ?? 0) + 1);
  return actions.filter((action) => {
    const key = looseKey(action);
    const count = left.get(key) ?? 0;
    left.set(key, count - 1);
    return count <= 0;
  });
}

/** How many candidates `nearest` looks at, so that a run with thousands of calls to one tool stays quick. */
const MAX_CANDIDATES = 20;

export interface Nearest<Candidate> {
  candidate: Candidate;
  differences: ArgumentDifference[];
}

/** The first candidate with the fewest differences. */
export function nearest<Candidate>(
  candidates: Iterable<Candidate>,
  differencesOf: (candidate: Candidate) => ArgumentDifference[],
): Nearest<Candidate> | undefined {
  let best: Nearest<Candidate> | undefined;
  let tried = 0;
  for (const candidate of candidates) {
    const differences = differencesOf(candidate);
    if (!best || differences.length < best.differences.length) best = { candidate, differences };
    if (++tried === MAX_CANDIDATES) break;
  }
  return best;
}

const MAX_SHOWN = 60;

/** A value as it stands in a sentence. It keeps both ends, since paths differ at theirs. */
export function shortened(text: string): string {
  const characters = [...text.replace(/\s+/g, " ")];
  if (characters.length > MAX_SHOWN) characters.splice(MAX_SHOWN / 2, characters.length - MAX_SHOWN, "…");
  return characters.join("");
}

/** As in `cabin is "business", not "economy" (and 2 more)`. */
export function describeDifferences(differences: readonly ArgumentDifference[]): string {
  const { path, made, wanted } = differences[0]!;
  const name = shortened(path) || "the command";
  const more = differences.length > 1 ? ` (and ${differences.length - 1} more)` : "";
  if (made === undefined) return `${name} is missing${more}`;
  if (wanted === undefined) return `${name} is extra${more}`;
  return `${name} is ${shortened(made)}, not ${shortened(wanted)}${more}`;
}
