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
  const latest: (Outline | undefined)[] = [];
  const places = new Map<Json, number>();
  for (const call of calls) {
    const outline = outlineOf(tracer, call);
    const known = outline ? latest.findLastIndex((earlier) => earlier && continues(outline, earlier)) : -1;
    const place = known < 0 ? latest.length : known;
    latest[place] = outline;
    places.set(call.node, place);
  }
  const conversations = latest.map((): Json[] => []);
  for (const entry of entries) conversations[places.get(entry) ?? 0]!.push(entry);
  return conversations;
}

function continues(later: Outline, earlier: Outline): boolean {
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
