import { type Field, Json, type Step, type ToolCall, toolCallOf } from "@tracemend/core";
import { isEmpty, wellFormed } from "./message.js";

/** A structured call and the fields that spell it. */
export interface StepCall {
  call: ToolCall;
  fields: readonly Field[];
}

const NAME = /^(tool|tool_name|name)$/;
const ARGUMENTS = /^(args|arguments|tool_args|tool_input|input|parameters)$/;
const NONE: readonly StepCall[] = [];

/** The structured calls of a step: one in a field, a list in a field, or a name beside its arguments. */
export function stepCalls(step: Step): readonly StepCall[] {
  let calls = NONE;
  for (const field of step.fields) {
    if (field.kind !== "action" || field.encoding !== "json") continue;
    const held = field.value.type === "array" ? field.value.items() : [field.value];
    const found = held.map((value) => toolCallOf(field.withValue(wellFormed(value))));
    if (found.every((call) => call !== undefined)) {
      calls = [...calls, ...found.map((call) => ({ call: sound(call), fields: [field] }))];
    }
  }
  return calls.length > 0 ? calls : spreadCall(step);
}

function spreadCall({ fields }: Step): readonly StepCall[] {
  const names = fields.filter(({ name, value }) => NAME.test(name) && value.type === "string");
  const name = names.find(({ kind }) => kind === "action") ?? names[0];
  if (!name) return NONE;
  const given = fields.find((field) => ARGUMENTS.test(field.name) && !isEmpty(field.value));
  const actions = fields.filter(({ kind, value }) => kind === "action" && !isEmpty(value));
  // `{tool: "bash", action: "ls"}` and `{tool: "search", tool_input: "weather"}` are text actions.
  if (actions.length === 0 || actions.some((field) => field !== name && field !== given)) return NONE;
  if (given && given.value.type !== "object" && !given.text.trimStart().startsWith("{")) return NONE;
  const value = wellFormed(Json.from({ name: name.value, arguments: given?.value }));
  const call = toolCallOf({ name: "action", kind: "action", value });
  return call ? [{ call: sound(call), fields: given ? [name, given] : [name] }] : NONE;
}

// Arguments that were JSON in a string show their escapes only now.
function sound(call: ToolCall): ToolCall {
  return { name: call.name, arguments: wellFormed(call.arguments) };
}
