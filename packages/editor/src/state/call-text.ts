import { type Field, type Json, prettyJson, type ToolCall, toolCallOf } from "@tracemend/core";

/** A call that is longer than this gets a line for each argument. */
const LINE = 96;

/**
 * A call as a programmer would write it: `book(guests: 4, time: "19:00")`. It is for reading, and is never parsed. For
 * a diff, it breaks its lines as the call does that it is `like`.
 */
export function callText(call: ToolCall, like: ToolCall = call): string {
  if (call.arguments.type !== "object" || isShort(like)) return callLine(call);
  const lines = call.arguments.members().map(({ name, value }) => `${name}: ${argumentText(value)}`);
  return `${call.name}(\n  ${lines.join(",\n  ")})`;
}

/** The same on one line, however long. */
export function callLine({ name, arguments: given }: ToolCall): string {
  const text = oneLine(given);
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
function argumentText(value: Json): string {
  const text = value.string;
  return text?.includes("\n") ? `"""\n${text}"""` : oneLine(value);
}

function oneLine(value: Json): string {
  if (value.type === "array") return `[${value.items().map(oneLine).join(", ")}]`;
  if (value.type !== "object") return prettyJson(value);
  const members = value.members().map((member) => `${member.name}: ${oneLine(member.value)}`);
  return `{${members.join(", ")}}`;
}
