import { InputError } from "../problem.js";
import { readContent } from "./messages/content.js";
import {
  descend,
  itemsOf,
  type Located,
  type Message,
  type NewTurn,
  type Transcript,
} from "./messages/message.js";
import { readRoleMessage } from "./messages/role-message.js";
import { attribute, attributeValue, spans } from "./tracing/span.js";
import { tracingFormat } from "./tracing/tracer.js";

const INPUT = "gen_ai.input.messages";

function render({ reasoning, text, calls, replies }: NewTurn): unknown[] {
  const parts = [
    ...(reasoning === undefined ? [] : [{ type: "reasoning", content: reasoning }]),
    ...(text === undefined ? [] : [{ type: "text", content: text }]),
    ...calls.map(({ id, name, arguments: given }) => ({ type: "tool_call", id, name, arguments: given })),
  ];
  return [
    { role: "assistant", parts },
    ...calls.flatMap(({ id, result: response }) =>
      response === undefined ? [] : { role: "tool", parts: [{ type: "tool_call_response", id, response }] },
    ),
    ...replies.map((content) => ({ role: "user", parts: [{ type: "text", content }] })),
  ];
}

function read(span: Located): Transcript {
  const listAt = (name: string): Located | undefined => {
    const found = attribute(span, name);
    const list = found && descend(found.holder, found.key);
    if (!list || list.node.type === "array") return list;
    throw new InputError({
      cause: `the attribute ${name} is not a JSON list.`,
      remedy: "Was it cut short? Raise OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT.",
    });
  };
  const list = listAt(INPUT)!;
  // Further outputs are other choices, not further turns.
  const tail = itemsOf(listAt("gen_ai.output.messages")).slice(0, 1);
  const messages: Message[] = [];
  const system = attribute(span, "gen_ai.system_instructions");
  if (system) {
    messages.push({ role: "system", parts: [], item: system.holder });
    readContent(system.holder, system.key, messages[0]!, [], descend(system.holder, system.key)?.node);
  }
  for (const item of [...itemsOf(list), ...tail]) readRoleMessage(item, messages, item, "parts");
  return { messages, list, tail, render, tools: listAt("gen_ai.tool.definitions")?.node };
}

/** Spans that follow OpenTelemetry's conventions for generative AI. */
export const otelGenAi = tracingFormat({
  name: "otel-genai",
  shape: spans,
  isCall: (span) => attributeValue(span, INPUT) !== undefined,
  inputOf: (span) => attributeValue(span, INPUT),
  read,
});
