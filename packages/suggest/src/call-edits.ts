import {
  type Edit,
  type Field,
  Json,
  jsonEqual,
  type Patch,
  patchJson,
  type Path,
  prettyJson,
  type Step,
  stepCalls,
  type ToolCall,
  toolCallOf,
} from "@tracemend/core";

export const sameCall = (a: ToolCall, b: ToolCall): boolean =>
  a.name === b.name && jsonEqual(a.arguments, b.arguments);

export function replacement(step: number | null, { name, text: original }: Field, text: string): Edit {
  return { op: "replace", step, field: name, original, text };
}

/**
 * The edits after which a step makes these calls, one for each that it makes now. They keep the log's own spelling,
 * such as `{tool, args}` or arguments in a string. Undefined if that spelling cannot hold the new calls.
 */
export function callEdits(step: Step, index: number, wanted: readonly ToolCall[]): Edit[] | undefined {
  const patches = new Map<Field, Patch[]>();
  const made = stepCalls(step);
  made.forEach(({ call, fields }, at) => {
    for (const field of fields) {
      const item = at - made.findIndex((other) => other.fields.includes(field));
      const path = field.value.type === "array" ? [item] : [];
      const isSpread = fields.length > 1 || field.encoding === "text";
      const own = isSpread
        ? [{ op: "set" as const, path, value: spreadPart(field, field === fields[0], wanted[at]!) }]
        : callPatches(field, path, call, wanted[at]!);
      patches.set(field, [...(patches.get(field) ?? []), ...own]);
    }
  });
  const changed = [...patches]
    .map(([field, own]) => field.withValue(patchJson(field.value, own)))
    .filter(({ name, value }) => !jsonEqual(step.field(name)!.value, value));
  const result = stepCalls(step.with(changed));
  if (result.length !== wanted.length || result.some(({ call }, at) => !sameCall(call, wanted[at]!)))
    return undefined;
  return changed.map(({ name, value }) =>
    replacement(index, step.field(name)!, value.string ?? prettyJson(value)),
  );
}

/** Where a step has a tool's name in one field and its arguments in another: the new value of one of them. */
function spreadPart({ value }: Field, isName: boolean, wanted: ToolCall): Json {
  return isName ? Json.from(wanted.name) : speltAs(value, wanted.arguments);
}

function speltAs(recorded: Json | undefined, given: Json): Json {
  return recorded?.type === "string" && given.type !== "string" ? Json.from(given.toString()) : given;
}

const ARGUMENT_KEYS = ["arguments", "args", "input", "tool_input", "parameters"];

function callPatches(field: Field, start: Path, made: ToolCall, wanted: ToolCall): Patch[] {
  const path = field.value.dig(...start, "function")?.type === "object" ? [...start, "function"] : start;
  const spelt = field.value.dig(...path)!;
  const set = (key: string, value: Json): Patch => ({ op: "set", path: [...path, key], value });
  const patches: Patch[] = [];
  if (made.name !== wanted.name) {
    const isName = (key: string): boolean =>
      spelt.get(key)?.string === made.name &&
      toolCallOf({ ...field, value: Json.from({ [key]: made.name }) }) !== undefined;
    patches.push(set(spelt.keys().find(isName)!, Json.from(wanted.name)));
  }
  if (!jsonEqual(made.arguments, wanted.arguments)) {
    const key = ARGUMENT_KEYS.find((name) => spelt.get(name)) ?? "arguments";
    const text = field.call?.isFreeText ? wanted.arguments.get("input") : undefined;
    patches.push(set(key, text ?? speltAs(spelt.get(key), wanted.arguments)));
  }
  return patches;
}
