import type { Json } from "../../json/json.js";
import { problemOf } from "../../problem.js";
import type { Located } from "../messages/message.js";
import { callsAmong, type Tracer } from "./tracer.js";

/** What a call was given, in brief: how many messages, and what the user had said. */
interface Outline {
  length: number;
  said: string[];
}

/**
 * The entries of one trace, by conversation. A subagent, a router or a call that writes a title has messages of
 * its own, which the last call of the main agent does not hold. Entries that are no calls go with the first.
 */
export function conversationsAmong(tracer: Tracer, entries: readonly Json[]): Json[][] {
  const calls = callsAmong(
    tracer,
    entries.map((node) => ({ node, path: [] })),
  );
  if (calls.length < 2) return [[...entries]];
  const outlines = new Map<Located, Outline | undefined>();
  const outline = (call: Located): Outline | undefined => {
    if (!outlines.has(call)) outlines.set(call, outlineOf(tracer, call));
    return outlines.get(call);
  };
  const latest: Located[] = [];
  const places = new Map<Json, number>();
  for (const call of calls) {
    const input = tracer.inputOf(call.node);
    let place = latest.findLastIndex((earlier) => addsEntries(input, tracer.inputOf(earlier.node)));
    if (place < 0) place = latest.findLastIndex((earlier) => continues(outline(call), outline(earlier)));
    if (place < 0) place = latest.length;
    latest[place] = call;
    places.set(call.node, place);
  }
  const conversations = latest.map((): Json[] => []);
  for (const entry of entries) conversations[places.get(entry) ?? 0]!.push(entry);
  return conversations;
}

/**
 * Whether `later` is `earlier` with more objects at the end of one list. Nearly every call of an agent is, and
 * comparing bytes spares decoding the conversation once for each of its turns.
 */
function addsEntries(later: Json | undefined, earlier: Json | undefined): boolean {
  if (!later || !earlier) return false;
  const [long, short] = [later.bytes, earlier.bytes];
  const added = long.length - short.length;
  let at = 0;
  while (at < short.length && long[at] === short[at]) at++;
  if (added <= 0 || String.fromCharCode(short[at - 1]!, short[at]!, long[at]!) !== "}],") return false;
  while (at < short.length && long[at + added] === short[at]) at++;
  return at === short.length;
}

function continues(later: Outline | undefined, earlier: Outline | undefined): boolean {
  if (!later || !earlier) return false;
  return later.length >= earlier.length && earlier.said.every((text, at) => text === later.said[at]);
}

/** Undefined for a call that cannot be read. It stands alone, so that its problem is reported. */
function outlineOf(tracer: Tracer, call: Located): Outline | undefined {
  try {
    const { messages, tail = [] } = tracer.read(call);
    const given = messages.filter(({ item, role }) => role !== "system" && !tail.includes(item));
    const said = given
      .filter(({ role }) => role === "user")
      .map(({ parts }) => parts.map(({ value }) => value.string).join());
    return { length: given.length, said };
  } catch (error) {
    problemOf(error);
    return undefined;
  }
}
