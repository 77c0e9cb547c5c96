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
  withCall,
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
  made.forEach(({ call: recorded, fields }, at) => {
    const call = wanted[at]!;
    if (sameCall(recorded, call)) return;
    for (const field of fields) {
      const item = at - made.findIndex((other) => other.fields.includes(field));
      const path = field.value.type === "array" ? [item] : [];
      const isSpread = fields.length > 1 || field.encoding === "text";
      const value = isSpread ? spreadPart(field, field === fields[0], call) : wholeCall(field, path, call);
      patches.set(field, [...(patches.get(field) ?? []), { op: "set", path, value }]);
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
  if (isName) return Json.from(wanted.name);
  const given = wanted.arguments;
  return value.type === "string" && given.type !== "string" ? Json.from(given.toString()) : given;
}

/** Where one value holds the whole call: that value with the wanted call in it. */
function wholeCall({ value, call }: Field, path: Path, wanted: ToolCall): Json {
  // The one argument of a tool that takes text is that text.
  const text = call?.isFreeText ? wanted.arguments.get("input") : undefined;
  return withCall(value.dig(...path)!, { ...wanted, arguments: text ?? wanted.arguments });
}
