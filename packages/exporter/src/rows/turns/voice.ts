import { type Field, Json, type Step, type Trace } from "@tracemend/core";
import {
  imagesOf,
  type InputMessage,
  isEmpty,
  joinTexts,
  type ModelMessage,
  separated,
  textOf,
} from "./message.js";
import { stepCalls } from "./step-calls.js";

/** How the turns of one trace are worded. Both sides of a pair share it. */
export interface Voice {
  trace: Trace;
  /** Text is written as `Thought:`, `Action:` and `Final Answer:` lines. */
  labelled: boolean;
  /** It is a text trace that records no observation, so its actions end no turn. */
  isOneTurn: boolean;
  /** Whether rows have a place for recorded reasoning. */
  holdsReasoning: boolean;
}

export function isReply({ kind, value }: Field): boolean {
  return (kind === "observation" || kind === "prompt") && value.present !== undefined;
}

export function isWritten({ kind, value }: Field): boolean {
  return (kind === "thought" || kind === "action") && !isEmpty(value);
}

export function acts(step: Step): boolean {
  return step.fields.some((field) => field.kind === "action" && isWritten(field));
}

/** `inserted` are the steps that an annotator added to the trace. */
export function voiceOf(trace: Trace, inserted: readonly Step[], holdsReasoning: boolean): Voice {
  const steps = [...trace.steps, ...inserted];
  const calls = (step: Step): boolean => stepCalls(step).length > 0;
  const isOneTurn = !trace.steps.some((step) => step.fields.some(isReply)) && !steps.some(calls);
  const labelled =
    !trace.format.turnText &&
    steps.some((step) => isOneTurn || (acts(step) && !calls(step) && !speaksToUser(step)));
  return { trace, labelled, isOneTurn, holdsReasoning };
}

function speaksToUser({ fields }: Step): boolean {
  return fields.some(({ kind, author }) => kind === "observation" && author === "user");
}

// Where all steps are one text, reasoning moved out of it would lose its place among the actions.
function isReasoning({ name, kind }: Field, voice: Voice): boolean {
  const named = name === "reasoning" || name === "reasoning_content";
  return named && kind === "thought" && !(voice.labelled && voice.isOneTurn);
}

/** Whether a message has a place for this field of the step. */
export function isShown(field: Field, step: Step, voice: Voice): boolean {
  if (field.kind === "other") return stepCalls(step).some(({ fields }) => fields.includes(field));
  return voice.holdsReasoning || !isReasoning(field, voice);
}

/** What the model wrote in the steps of one turn; undefined if nothing. */
export function modelMessage(
  steps: readonly Step[],
  answer: Field | undefined,
  voice: Voice,
): ModelMessage | undefined {
  const { trace } = voice;
  const stepsCalls = steps.map(stepCalls);
  const calls = stepsCalls.flat();
  const labelled = voice.labelled && calls.length === 0 && !steps.some(speaksToUser);
  const reasoning: Json[] = [];
  const parts: (Json | string)[] = [];
  const add = (label: string, value: Json): void => {
    const lead = `${parts.length === 0 ? "" : labelled ? "\n" : "\n\n"}${labelled ? `${label}: ` : ""}`;
    if (lead) parts.push(lead);
    parts.push(textOf(value));
  };
  const written: Field[] = answer ? [answer] : [];
  for (const step of steps) {
    const thoughts: Field[] = [];
    const actions: Field[] = [];
    for (const field of step.fields) {
      if (field.author === "model") written.push(field);
      if (!isWritten(field) || calls.some(({ fields }) => fields.includes(field))) continue;
      if (!isReasoning(field, voice)) (field.kind === "thought" ? thoughts : actions).push(field);
      else if (voice.holdsReasoning) reasoning.push(textOf(field.value));
    }
    if (trace.format.turnText && actions.length > 0) add("", Json.from(trace.format.turnText(step, trace)));
    else {
      for (const field of thoughts) add(labelOf(field, thoughts, "Thought"), field.value);
      for (const field of actions) add(labelOf(field, actions, "Action"), field.value);
    }
  }
  if (answer && !isEmpty(answer.value)) add("Final Answer", answer.value);
  if (parts.length === 0 && calls.length === 0 && reasoning.length === 0) return undefined;
  return {
    role: "assistant",
    reasoning: separated(reasoning, "\n\n"),
    text: parts.length > 0 ? joinTexts(parts) : undefined,
    calls: calls.map(({ call }) => call),
    images: imagesOf(written),
  };
}

/** The usual label for the only field of its kind; among several, `action_input` is "Action Input". */
function labelOf(field: Field, among: readonly Field[], usual: string): string {
  if (among.length === 1) return usual;
  const words = field.name.replace(/\d+$/, "").replaceAll("_", " ");
  return words.replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
}

/** What came back to the steps of one turn; undefined if a call has no result. */
export function replyMessages(
  steps: readonly Step[],
  callCount: number,
  voice: Voice,
): InputMessage[] | undefined {
  let rest: Field[] = [];
  const linked: Field[][] = Array.from({ length: callCount }, () => []);
  for (const { fields } of steps) {
    for (const field of fields) if (isReply(field)) (linked[field.call?.position ?? -1] ?? rest).push(field);
  }
  const open = linked.filter((fields) => fields.length === 0);
  const outputs = rest.filter(({ kind, author }) => kind === "observation" && author !== "user");
  if (open.length > 0) {
    const [only] = outputs;
    const isList = open.length > 1 && outputs.length === 1 && only!.value.type === "array";
    const results = isList ? only!.value.items().map((item) => only!.withValue(item)) : outputs;
    if (open.length === 1 && results.length > 0) open[0]!.push(...results);
    else if (open.length === results.length) open.forEach((fields, at) => fields.push(results[at]!));
    else return undefined;
    rest = rest.filter((field) => !outputs.includes(field));
  }
  const messages = linked.map((fields) => outputMessage("tool", fields, false));
  for (const field of rest) {
    if (!voice.labelled || !outputs.includes(field)) messages.push(inputMessage(field));
    else if (field === outputs[0]) messages.push(outputMessage("user", outputs, true));
  }
  return messages;
}

export function inputMessage({ name, kind, value, images }: Field): InputMessage {
  const role = kind === "prompt" && name.startsWith("system") ? "system" : "user";
  return { role, text: textOf(value), images };
}

/** One message of a step's outputs, such as `stdout` and `stderr`. */
function outputMessage(role: "tool" | "user", fields: readonly Field[], labelled: boolean): InputMessage {
  const filled = fields.filter(({ value }) => !isEmpty(value));
  const shown = filled.length > 0 ? filled : fields.slice(0, 1);
  const parts = shown.flatMap((field, at) => {
    if (!labelled && shown.length === 1) return [textOf(field.value)];
    return [`${at > 0 ? "\n" : ""}${labelOf(field, shown, "Observation")}: `, textOf(field.value)];
  });
  return { role, text: joinTexts(parts), images: imagesOf(fields) };
}
