import { contentId } from "../../json/content-id.js";
import { Json } from "../../json/json.js";
import { InputError } from "../../problem.js";
import { toolCallOf } from "../../tools/tool-call.js";
import { Field, type FieldRole } from "../../trace/field.js";
import { Step } from "../../trace/step.js";
import { objectArguments } from "./call.js";
import type { NewTurn, Transcript } from "./message.js";
import { ACTION, numbered, REASONING, THOUGHT } from "./turns.js";

const KEY = /^(reasoning|thought|(action|observation)([2-9]|[1-9]\d+)?)$/;

/** An action's value as `{name, arguments}`. Throws an `InputError` if it is no call. */
export function asCall(value: Json): Json {
  const call = toolCallOf(new Field(ACTION, value, []));
  if (call) return Json.from(call);
  throw new InputError({
    cause: "the action is not a tool call.",
    remedy: 'Write it as {"name": "the tool", "arguments": {...}}.',
  });
}

/** A step in the plain shape, with the fields that it will have once it stands among the messages. */
export function readNewStep(step: Json, transcript: Pick<Transcript, "repliesFrom" | "hasCommands">): Step {
  const given = plainFields(step);
  const named = (stem: string): string[] =>
    [...given.keys()]
      .filter((name) => name.startsWith(stem))
      .sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
  const text = (name: string): string | undefined => given.get(name)?.string ?? given.get(name)?.toString();
  const fields: Field[] = [];
  const add = (role: FieldRole, value: unknown): void => {
    if (value !== undefined) fields.push(new Field(role, Json.from(value), []));
  };
  const actions = named("action");
  const isText = actions.length === 1 && given.get(actions[0]!)!.type === "string";
  const calls = isText ? [] : actions;
  add(REASONING, text("reasoning"));
  // A message has one text, so a thought before a text action is its first paragraph.
  if (isText && !transcript.hasCommands)
    add(ACTION, [text("thought"), text(actions[0]!)].filter(Boolean).join("\n\n"));
  else add(THOUGHT, text("thought"));
  if (isText && transcript.hasCommands) add(ACTION, text(actions[0]!));

  const links = calls.map((_, position) => ({ position, id: `call_${contentId(step)}${position}` }));
  calls.forEach((name, at) =>
    add({ ...ACTION, name: numbered("action", at), call: links[at] }, asCall(given.get(name)!)),
  );
  for (const { call, value } of fields) if (call) objectArguments(value.get("arguments")!);
  const results = calls.map((name) => name.replace("action", "observation"));
  results.forEach((name, at) => {
    add(
      { name: numbered("observation", at), kind: "observation", author: "environment", call: links[at] },
      text(name),
    );
  });
  const replies = named("observation").filter((name) => !results.includes(name) && text(name)!.trim() !== "");
  if (actions.length === 0 && replies.length > 0) {
    throw new InputError({
      cause: "the step has an observation but no action.",
      remedy: "Give it an action.",
    });
  }
  const author = transcript.repliesFrom ?? "user";
  replies.forEach((name, at) => {
    add({ name: numbered("observation", calls.length + at), kind: "observation", author }, text(name));
  });
  return new Step(fields);
}

function plainFields(step: Json): Map<string, Json> {
  if (step.type !== "string" && step.type !== "object") {
    throw new InputError({
      cause: `the step is of type ${step.type}.`,
      remedy: "A step is an object or a string.",
    });
  }
  const given = new Map<string, Json>();
  for (const { name, value } of step.type === "string" ? [{ name: "action", value: step }] : step.members()) {
    if (!KEY.test(name)) {
      throw new InputError({
        cause: `a step of this trace cannot have a field "${name}".`,
        remedy:
          "Use reasoning, thought, action and observation; for parallel calls, action2 and observation2.",
      });
    }
    if (value.present && (name.startsWith("observation") || value.string?.trim() !== ""))
      given.set(name, value);
  }
  return given;
}

/** What a dialect needs to spell a new step. */
export function newTurn(step: Step, hasCommands = false): NewTurn {
  const textAction = step.fields.find(({ kind, call }) => kind === "action" && !call)?.text;
  const thought = step.field("thought")?.text;
  const resultOf = (position: number): Field | undefined =>
    step.observations.find(({ call }) => call?.position === position);
  return {
    reasoning: step.field("reasoning")?.text,
    text: hasCommands ? thought : (textAction ?? thought),
    command: hasCommands ? textAction : undefined,
    calls: step.fields.flatMap((field) => {
      const call = field.call && toolCallOf(field);
      return call ? { ...call, id: field.call.id!, result: resultOf(field.call.position)?.text } : [];
    }),
    replies: step.observations.filter(({ call }) => !call).map(({ text }) => text),
  };
}
