import { Json, type Path } from "../../json/json.js";
import type { Located } from "../../json/located.js";
import { type Patch, patchJson } from "../../json/patch.js";
import { InputError, problemOf } from "../../problem.js";
import type { Field } from "../../trace/field.js";
import type { Step } from "../../trace/step.js";
import type { Rewrite } from "../../trace/trace.js";
import { objectArguments } from "./call.js";
import {
  EMPTY,
  type ParsedMessage,
  type NewTurn,
  type Part,
  remove,
  set,
  type Transcript,
} from "./message.js";
import { asCall, newTurn } from "./new-step.js";
import { readTurns, type FieldSource, type ParsedTurn } from "./turns.js";

/** The patches that work a revision into the record that the transcript was read from. */
export function writeBack(revision: Rewrite, transcript: Transcript): Patch[] {
  const { steps, ending } = readTurns(transcript.messages);
  const { original, finalAnswer } = revision;
  const values = new Map<Part, Json>();
  const gone = new Set<ParsedMessage>(revision.removed.flatMap((index) => steps[index]!.messages));
  const added: Addition[] = [];
  const write = ({ parts }: FieldSource, value: Json): void =>
    parts.forEach((part, at) => values.set(part, at === 0 ? value : EMPTY));

  const sharesEnding = ending !== undefined && steps.at(-1)?.messages === ending.messages;
  let endsWithNewStep = false;
  for (const { step, index, inserted, changed } of revision.steps) {
    if (inserted) {
      const before = steps[index] ?? (sharesEnding ? undefined : ending);
      endsWithNewStep ||= !before;
      added.push({
        before: before?.messages[0],
        items: transcript.render(newTurn(step, transcript.hasCommands)),
      });
    }
    for (const field of changed)
      write(sourceOf(steps[index]!, field), editedValue(field, original.steps[index]!, index));
  }

  // The answer and the reasoning that led to it are two things to edit, but may be one message.
  const answer = ending?.sources[0];
  const staysInPlace = answer && finalAnswer && !endsWithNewStep;
  if (staysInPlace) {
    if (finalAnswer !== original.finalAnswer) write(answer, finalAnswer.value);
    if (sharesEnding && gone.has(ending.messages[0]!)) write(steps.at(-1)!.sources[0]!, EMPTY);
    for (const message of ending.messages) gone.delete(message);
  } else {
    if (sharesEnding && answer) write(answer, EMPTY);
    else if (!sharesEnding && (answer || revision.cut !== undefined)) {
      for (const message of ending?.messages ?? []) gone.add(message);
    }
    if (finalAnswer) added.push({ before: undefined, items: transcript.render(saying(finalAnswer.text)) });
  }

  const patches = steps.flatMap((turn) => renamedResults(turn, values));
  for (const { changed } of revision.steps) patches.push(...withoutErrorFlags(changed, original.source));
  transcript.messages.forEach((message, at) => {
    const isPiece = message.continues || transcript.messages[at + 1]?.continues;
    const isEmptied = message.parts.length > 0 && message.parts.every((part) => isCleared(part, values));
    if (isPiece && isEmptied && message.parts.some((part) => values.has(part))) gone.add(message);
    if (gone.has(message)) patches.push(takeOut(message.item), ...(message.attachments ?? []).map(remove));
    else patches.push(...changes(message, values));
  });
  return withAdditions(patches, added, transcript, gone);
}

function renamedResults({ sources, messages }: ParsedTurn, values: ReadonlyMap<Part, Json>): Patch[] {
  return messages.flatMap(({ tool, parts }) => {
    const link =
      tool && sources.find((source) => source.parts.some((part) => parts.includes(part)))?.field.call;
    // A call comes before its result.
    const call = link && sources.find(({ field }) => field.call?.position === link.position)!.parts[0]!;
    const name = call && values.get(call)?.get("name");
    return name ? set(tool.path, name) : [];
  });
}

/** A result that was rewritten for another call must not keep the flag that says that the recorded call failed. */
function withoutErrorFlags(changed: readonly Field[], source: Json): Patch[] {
  if (changed.length < 2) return [];
  const newCalls = changed.filter(({ kind }) => kind === "action").map(({ call }) => call?.position);
  return changed.flatMap(({ kind, call, path }) => {
    if (kind !== "observation" || !call || !newCalls.includes(call.position)) return [];
    const flags = path.flatMap((_, length) =>
      ["is_error", "isError"].map((key) => [...path.slice(0, length), key]),
    );
    // The outermost object may have such a flag for the whole run.
    return flags.filter((flag) => flag.length > 2 && source.dig(...flag)?.isTrue).map(remove);
  });
}

function saying(text: string): NewTurn {
  return { reasoning: undefined, text, calls: [], replies: [] };
}

// A response keeps its key, by which it is still known as one.
function takeOut({ path }: Located): Patch {
  return typeof path.at(-1) === "number" ? remove(path) : set(path, null);
}

function sourceOf({ sources }: ParsedTurn, { name }: Field): FieldSource {
  return sources.find(({ field }) => field.name === name)!;
}

function editedValue(field: Field, before: Step, index: number): Json {
  if (field.kind !== "action" || !field.call) return field.value.isEmptyString ? EMPTY : field.value;
  try {
    const call = asCall(field.value);
    if (!field.call.isFreeText && before.field(field.name)!.value.get("arguments")!.type === "object")
      objectArguments(call.get("arguments")!);
    return call;
  } catch (error) {
    throw new InputError(problemOf(error, { field: `${field.name}_${index}` }));
  }
}

function isCleared(part: Part, values: ReadonlyMap<Part, Json>): boolean {
  return (values.get(part) ?? part.value) === EMPTY;
}

function changes({ parts, shared }: ParsedMessage, values: ReadonlyMap<Part, Json>): Patch[] {
  const patches = parts.flatMap((part) => {
    const value = values.get(part);
    if (!value || shared?.parts.includes(part)) return [];
    // Providers refuse an empty block.
    if (value === EMPTY && part.block) return remove(part.block);
    return part.write?.(value) ?? set(part.path, value);
  });
  if (!shared?.parts.some((part) => values.has(part))) return patches;
  return [...patches, ...shared.write((part) => values.get(part) ?? part.value)];
}

interface Addition {
  /** Undefined for the very end. */
  before: ParsedMessage | undefined;
  items: unknown[];
}

/**
 * Adds the new entries. Nothing can follow a response where it is logged, so one that gains a later turn moves into the
 * request's list.
 */
function withAdditions(
  patches: Patch[],
  added: readonly Addition[],
  { list, tail = [], messages, render }: Transcript,
  gone: ReadonlySet<ParsedMessage>,
): Patch[] {
  const insert = (path: Path, item: unknown): Patch => ({ op: "insert", path, value: Json.from(item) });
  const itemsBefore = (item: Located | undefined): unknown[] =>
    added.filter(({ before }) => before?.item === item).flatMap(({ items }) => items);
  const listed = (item: Json): unknown[] => (item.type === "string" ? render(saying(item.string!)) : [item]);
  const all = [...patches];
  for (const { before, items } of added) {
    if (before && !tail.includes(before.item))
      all.push(...items.map((item) => insert(before.item.path, item)));
  }
  const appended: unknown[] = [];
  let waiting: Located[] = [];
  for (const item of [...tail, undefined]) {
    const items = itemsBefore(item);
    if (items.length > 0) {
      appended.push(...waiting.flatMap((moved) => listed(patched(moved, patches))), ...items);
      all.push(...waiting.map(takeOut));
      waiting = [];
    }
    if (item && !messages.some((message) => message.item === item && gone.has(message))) waiting.push(item);
  }
  if (appended.length === 0) return all;
  // Some APIs take a lone user message as a string.
  if (list.node.type === "string") {
    const asked = render({ ...saying(""), replies: [list.node.string!] }).at(-1);
    return [...all, set(list.path, [asked, ...appended])];
  }
  const end = [...list.path, list.node.items().length];
  return [...all, ...appended.map((item) => insert(end, item))];
}

function patched({ node, path }: Located, patches: readonly Patch[]): Json {
  const inside = patches.filter((patch) => path.every((key, depth) => patch.path[depth] === key));
  return patchJson(
    node,
    inside.map((patch) => ({ ...patch, path: patch.path.slice(path.length) })),
  );
}
