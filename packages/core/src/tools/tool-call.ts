import { Json } from "../json/json.js";
import { patchJson } from "../json/patch.js";
import type { Field } from "../trace/field.js";

export interface ToolCall {
  name: string;
  /** An object, or the raw string if the model wrote something that is not JSON. */
  arguments: Json;
}

const NAME_KEYS = ["name", "tool", "tool_name"];
const ARGUMENT_KEYS = ["arguments", "args", "input", "tool_input", "parameters"];

/**
 * The call in a structured action: `{name, arguments}`, `{tool, args}` and the like, also under `function`.
 * A text action is never a call, whatever it looks like.
 */
export function toolCallOf(
  field: Pick<Field, "name" | "kind" | "value"> & Partial<Pick<Field, "call">>,
): ToolCall | undefined {
  const { kind, value } = field;
  // A step's `args` may well be `{"name": "Ada"}`, which is no call to a tool named Ada.
  if (kind !== "action" || /^(args|arguments|(action|tool)_(input|args))\d*$/i.test(field.name))
    return undefined;
  const call = value.get("function")?.type === "object" ? value.get("function")! : value;
  const name = NAME_KEYS.map((key) => call.get(key)?.string).find(Boolean);
  if (name === undefined) return undefined;
  const given = ARGUMENT_KEYS.map((key) => call.get(key)?.present).find(Boolean);
  // Reading `{tool: "search", query: "x"}` as a call with no arguments would lose the query.
  if (!given && call.keys().some((key) => ![...NAME_KEYS, ...ARGUMENT_KEYS, "id", "type"].includes(key))) {
    return undefined;
  }
  if (field.call?.isFreeText)
    return { name, arguments: Json.from({ input: given?.string ?? given?.toString() ?? "" }) };
  return { name, arguments: callArguments(given) };
}

/** A value in which `toolCallOf` finds a call, with another call under the same keys. */
export function withCall(value: Json, call: ToolCall): Json {
  const path = value.get("function")?.type === "object" ? ["function"] : [];
  const held = value.dig(...path)!;
  const nameKey = NAME_KEYS.find((key) => held.get(key)?.string) ?? "name";
  const argumentsKey = ARGUMENT_KEYS.find((key) => held.get(key)?.present) ?? "arguments";
  const isQuoted = held.get(argumentsKey)?.type === "string" && call.arguments.type !== "string";
  return patchJson(value, [
    { op: "set", path: [...path, nameKey], value: Json.from(call.name) },
    {
      op: "set",
      path: [...path, argumentsKey],
      value: isQuoted ? Json.from(call.arguments.toString()) : call.arguments,
    },
  ]);
}

/** Arguments as a value, whether the record holds an object, JSON in a string, or nothing. */
export function callArguments(given: Json | undefined): Json {
  const text = given?.string;
  if (!given?.present || text?.trim() === "") return Json.from({});
  const parsed = text === undefined ? undefined : Json.tryParse(text);
  return parsed?.type === "object" ? parsed : given;
}
