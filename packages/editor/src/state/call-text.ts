import { type Field, type Json, prettyJson, type ToolCall, toolCallOf } from "@tracemend/core";

/** A call that is longer than this gets a line for each argument. */
const LINE = 96;

/** A call as a programmer would write it: `book(guests: 4, time: "19:00")`. It is for reading, and is never parsed. */
export function callText({ name, arguments: given }: ToolCall): string {
  if (given.type !== "object") return `${name}(${given.string ?? oneLine(given)})`;
  const parts = given.members().map((member) => `${member.name}: ${argumentText(member.value)}`);
  const whole = `${name}(${parts.join(", ")})`;
  return whole.length <= LINE && !whole.includes("\n") ? whole : `${name}(\n  ${parts.join(",\n  ")})`;
}

/** What a closed field shows. */
export function readingText(field: Field): string {
  const call = toolCallOf(field);
  return call ? callText(call) : field.text;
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
