import { Json } from "../json/json.js";
import type { Field } from "../trace/field.js";
import type { Step } from "../trace/step.js";
import { type ToolCall, toolCallOf } from "./tool-call.js";

/** A structured call and the fields that spell it. */
export interface StepCall {
  call: ToolCall;
  fields: readonly Field[];
}

const NAME = ["tool", "tool_name", "name"];
const ARGUMENTS = /^(args|arguments|tool_args|tool_input|input|parameters)$/;
const NONE: readonly StepCall[] = [];

const isFilled = ({ value }: Field): boolean => value.present !== undefined && !value.isEmptyString;

/** The structured calls of a step: one in a field, a list in a field, or a name beside its arguments. */
export function stepCalls(step: Step): readonly StepCall[] {
  let calls = NONE;
  for (const field of step.fields) {
    if (field.kind !== "action" || field.encoding !== "json") continue;
    const held = field.value.type === "array" ? field.value.items() : [field.value];
    const found = held.map((value) => toolCallOf(field.withValue(value)));
    if (found.every((call) => call !== undefined)) {
      calls = [...calls, ...found.map((call) => ({ call, fields: [field] }))];
    }
  }
  return calls.length > 0 ? calls : spreadCall(step);
}

function spreadCall({ fields }: Step): readonly StepCall[] {
  const names = fields.filter(({ name, value }) => NAME.includes(name) && value.type === "string");
  const name = names.find(({ kind }) => kind === "action") ?? names[0];
  if (!name) return NONE;
  const given = fields.find((field) => ARGUMENTS.test(field.name) && isFilled(field));
  const actions = fields.filter((field) => field.kind === "action" && isFilled(field));
  // `{tool: "bash", action: "ls"}` and `{tool: "search", tool_input: "weather"}` are text actions.
  if (actions.length === 0 || actions.some((field) => field !== name && field !== given)) return NONE;
  if (given && given.value.type !== "object" && !given.text.trimStart().startsWith("{")) return NONE;
  const value = Json.from({ name: name.value, arguments: given?.value });
  const call = toolCallOf({ name: "action", kind: "action", value });
  return call ? [{ call, fields: given ? [name, given] : [name] }] : NONE;
}
