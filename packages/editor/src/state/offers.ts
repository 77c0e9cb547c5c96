import {
  actionKey,
  type Field,
  isBlank,
  Json,
  patchJson,
  prettyJson,
  type Revision,
  roleOf,
  type Step,
  stepCalls,
  type ToolCall,
  toolCallOf,
  type Trace,
  withCall,
} from "@tracemend/core";
import { type Draft, insertStep, rewriteNewStep, typeInto } from "./draft.js";
import type { NewBox } from "./new-step.js";

/** A change that takes one action: a call of the log's expectations or of a passing run, spelt for this trace. */
export type Offer = {
  /** The step that it changes, or goes before. */
  step: number;
  /** Identifies its actions, so that one can tell whether they stand in the corrected trace. */
  actions: string[];
} & ({ op: "replace"; texts: FieldText[] } | { op: "insert"; boxes: NewBox[] });

interface FieldText {
  field: Field;
  text: string;
}

const callKey = (call: ToolCall): string => actionKey({ call, text: "" });
const commandFields = (step: Step): Field[] =>
  step.fields.filter(({ kind, text }) => kind === "action" && !isBlank(text));

export function actionsOf(step: Step): string[] {
  const calls = stepCalls(step);
  return calls.length > 0
    ? calls.map(({ call }) => callKey(call))
    : commandFields(step).map(({ text }) => text);
}

/** The actions of the steps that were changed or added. */
export function editedActions({ steps }: Revision): Set<string> {
  const edited = steps.filter(
    ({ inserted, changed }) => inserted || changed.some(({ kind }) => kind === "action"),
  );
  return new Set(edited.flatMap(({ step }) => actionsOf(step)));
}

/** A value with its keys in the order of another's, so that a pair differs only where the values do. */
function orderedLike(value: Json, like: Json | undefined): Json {
  if (value.type === "array")
    return Json.from(value.items().map((item, at) => orderedLike(item, like?.get(at) ?? like?.get(0))));
  if (value.type !== "object" || like?.type !== "object") return value;
  const names = new Set([...like.keys().filter((name) => value.get(name)), ...value.keys()]);
  return Json.from(
    Object.fromEntries([...names].map((name) => [name, orderedLike(value.get(name)!, like.get(name))])),
  );
}

/** The texts of a step's fields with other calls in them. `calls` has a hole for each call that stays. */
function textsWith(step: Step, calls: readonly (ToolCall | undefined)[]): FieldText[] {
  const values = new Map<Field, Json>();
  stepCalls(step).forEach(({ call: recorded, fields }, position, all) => {
    const [wanted, field, given] = [calls[position], fields[0]!, fields[1]];
    if (!wanted) return;
    const like = wanted.name === recorded.name ? recorded.arguments : undefined;
    const call = { name: wanted.name, arguments: orderedLike(wanted.arguments, like) };
    // The one argument of a tool that takes text is that text.
    if (field.call?.isFreeText)
      values.set(
        field,
        withCall(field.value, { ...call, arguments: call.arguments.get("input") ?? call.arguments }),
      );
    else if (field.value.type === "object") values.set(field, withCall(field.value, call));
    else if (field.value.type === "array") {
      const at = position - all.findIndex((other) => other.fields[0] === field);
      const value = withCall(field.value.get(at)!, call);
      values.set(field, patchJson(values.get(field) ?? field.value, [{ op: "set", path: [at], value }]));
    } else if (given) {
      // The tool's name and its arguments each have a field.
      values.set(field, Json.from(call.name));
      values.set(given, given.encoding === "json" ? call.arguments : Json.from(call.arguments.toString()));
    }
  });
  return [...values].map(([field, value]) => ({ field, text: value.string ?? prettyJson(value) }));
}

/** Puts calls in the place of those of a step. Undefined if the step has no place for them. */
export function offerOfCalls(trace: Trace, step: number, calls: (ToolCall | undefined)[]): Offer | undefined {
  const texts = textsWith(trace.steps[step]!, calls);
  const actions = calls.flatMap((call) => (call ? callKey(call) : []));
  return texts.length > 0 ? { op: "replace", step, texts, actions } : undefined;
}

/** Adds a call, spelt like the first of the trace that stands alone in its step. */
export function offerOfNewCall(trace: Trace, step: number, call: ToolCall): Offer {
  const model = trace.steps.find(
    (other) => stepCalls(other).length === 1 && !stepCalls(other)[0]!.fields[0]!.call?.isFreeText,
  );
  const spelt = model ? textsWith(model, [call]).map(({ field, text }) => boxOf(field, text)) : [];
  const name = trace.keys.stepTextKey ?? "action";
  const usual: NewBox = { name, encoding: "json", text: prettyJson(Json.from(call)) };
  return { op: "insert", step, boxes: spelt.length > 0 ? spelt : [usual], actions: [callKey(call)] };
}

/** Does as a step of another run does: in the place of `step`, or before it. */
export function offerOfStep(trace: Trace, step: number, op: Offer["op"], other: Step): Offer | undefined {
  const calls = stepCalls(other).map(({ call }) => call);
  const [actions, fields] = [actionsOf(other), commandFields(other)];
  if (op === "insert") {
    if (calls.length === 1) return offerOfNewCall(trace, step, calls[0]!);
    return { op, step, actions, boxes: fields.map((field) => boxOf(field, field.text)) };
  }
  if (calls.length > 0) return offerOfCalls(trace, step, calls);
  const own = commandFields(trace.steps[step]!);
  if (own.length !== fields.length) return undefined;
  return { op, step, actions, texts: own.map((field, at) => ({ field, text: fields[at]!.text })) };
}

function boxOf({ name, encoding }: Field, text: string): NewBox {
  const value = encoding === "json" ? Json.parse(text) : undefined;
  // An id belongs to the call that it was recorded with.
  if (!value?.get("id") || !toolCallOf({ name, kind: "action", value })) return { name, encoding, text };
  return { name, encoding, text: prettyJson(patchJson(value, [{ op: "remove", path: ["id"] }])) };
}

/** The draft with the offer in it. An inserted step is its last entry, unless `into` names one that is there. */
export function take(draft: Draft, trace: Trace, offer: Offer, into?: string): Draft {
  if (offer.op === "replace")
    return offer.texts.reduce((next, { field, text }) => typeInto(next, offer.step, field, text), draft);
  const next = into === undefined ? insertStep(draft, trace, offer.step) : draft;
  const entry = next.entries.findLast(({ key }) => into === undefined || key === into)!;
  const { shape, boxes } = entry.newStep!;
  if (shape === "whole") {
    const isCommand = offer.boxes.length === 1 && offer.boxes[0]!.encoding === "text";
    return rewriteNewStep(next, entry.key, { shape: isCommand ? "whole" : "fields", boxes: offer.boxes });
  }
  const ofKind = (kind: Field["kind"]): NewBox[] =>
    boxes.filter(({ name }) => roleOf(name, trace.keys).kind === kind);
  return rewriteNewStep(next, entry.key, {
    shape,
    boxes: [...ofKind("thought"), ...offer.boxes, ...ofKind("observation")],
  });
}
