import { type Field, type Json, prettyJson, type ToolCall, toolCallOf } from "@tracemend/core";

/** A call that is longer than this gets a line for each argument. */
const LINE = 96;

/**
 * A call as a programmer would write it: `book(guests: 4, time: "19:00")`. It is for reading, and is never parsed. For
 * a diff, it takes the layout and the order of keys from the call that it is `like`.
 */
export function callText(call: ToolCall, like: ToolCall = call): string {
  if (call.arguments.type !== "object" || isShort(like)) return callLine(call, like);
  const lines = membersOf(call.arguments, like.arguments).map(
    ({ name, value }) => `${name}: ${argumentText(value, like.arguments.get(name))}`,
  );
  return `${call.name}(\n  ${lines.join(",\n  ")})`;
}

/** The same on one line, however long. */
export function callLine({ name, arguments: given }: ToolCall, like?: ToolCall): string {
  const text = oneLine(given, like?.arguments);
  return `${name}(${given.type === "object" ? text.slice(1, -1) : (given.string ?? text)})`;
}

function isShort(call: ToolCall): boolean {
  const line = callLine(call);
  return line.length <= LINE && !line.includes("\\n");
}

/** What a closed field shows. An edited one is laid out `like` the recorded one. */
export function readingText(field: Field, like = field): string {
  const call = toolCallOf(field);
  return call ? callText(call, toolCallOf(like)) : field.text;
}

/** Code and patches are unreadable with `\n` for their line ends. */
function argumentText(value: Json, like: Json | undefined): string {
  const text = value.string;
  return text?.includes("\n") ? `"""\n${text}"""` : oneLine(value, like);
}

function oneLine(value: Json, like: Json | undefined): string {
  if (value.type === "array") {
    const others = like?.items() ?? [];
    return `[${value
      .items()
      .map((item, at) => oneLine(item, others[at] ?? others[0]))
      .join(", ")}]`;
  }
  if (value.type !== "object") return prettyJson(value);
  const members = membersOf(value, like).map(
    ({ name, value }) => `${name}: ${oneLine(value, like?.get(name))}`,
  );
  return `{${members.join(", ")}}`;
}

function membersOf(object: Json, like: Json | undefined): ReturnType<Json["members"]> {
  const order = new Map(like?.keys().map((name, at) => [name, at]));
  const rank = ({ name }: { name: string }): number => order.get(name) ?? order.size;
  return object.members().sort((a, b) => rank(a) - rank(b));
}
