import { Json, type JsonInput, toJson } from "../json/json.js";
import { InputError } from "../problem.js";
import { asJsonSchema } from "./gemini-schema.js";

export interface Tool {
  name: string;
  description: string | undefined;
  /** The JSON Schema of its arguments. */
  parameters: Json | undefined;
  /** OpenAI's switch that holds the model to the schema, if the list sets it. */
  strict?: boolean | undefined;
  /** The request that offered it allowed only one call in a turn. */
  isSerial?: boolean | undefined;
  /** MCP's `readOnlyHint`, if the list has it. A log is not trusted, so this permits nothing. */
  isReadOnly?: boolean | undefined;
}

const SCHEMA_KEYS = [
  "parameters",
  "input_schema",
  "inputSchema",
  "parameters_json_schema",
  "parametersJsonSchema",
];

/** Keys under which Gemini groups tools. */
const GROUP_KEYS = ["functionDeclarations", "function_declarations"];

/** The tools in a list as the providers, MCP or ShareGPT write it, also as JSON in a string. */
export function readTools(list: Json | undefined): Tool[] {
  const parsed = list?.type === "string" ? Json.tryParse(list.string!) : list;
  const entries = parsed?.get("tools") ?? parsed;
  // The AI SDK keeps a map from each tool's name to the rest of it.
  const named = (entries?.members() ?? []).filter(({ value }) => schemaIn(value) ?? value.get("description"));
  return [
    ...(entries?.items() ?? []).flatMap(toolsIn),
    ...named.map(({ name, value }) => toolOf(name, value)),
  ];
}

function toolsIn(given: Json): Tool[] {
  // Tracing tools keep each entry as JSON in a string.
  const entry = (given.string?.startsWith("{") ? Json.tryParse(given.string) : undefined) ?? given;
  // A trace has `tools` too, and a file of traces must not pass for a tool list.
  const keys = entry.get("type")?.string === "namespace" ? ["tools"] : GROUP_KEYS;
  const group = keys.map((key) => entry.get(key)).find((found) => found?.type === "array");
  if (group) return group.items().flatMap(toolsIn);
  const tool = entry.get("function") ?? entry.get("custom") ?? entry.get("toolSpec") ?? entry;
  // A provider's built-in tool may have only a type, and a plain trace may list only names.
  const name = tool.string ?? tool.get("name")?.string ?? tool.get("type")?.string;
  if (name === undefined) return [];
  const takesText = entry.get("type")?.string === "custom" && !schemaIn(tool);
  return [takesText ? { ...toolOf(name, tool), parameters: Json.from(TEXT_INPUT) } : toolOf(name, tool)];
}

/** A custom tool of OpenAI's takes text. A chat template needs that as an argument. */
const TEXT_INPUT = { type: "object", properties: { input: { type: "string" } }, required: ["input"] };

function toolOf(name: string, tool: Json): Tool {
  const strict = tool.get("strict")?.present?.isTrue;
  const isReadOnly = tool.dig("annotations", "readOnlyHint")?.present?.isTrue;
  return {
    name,
    description: tool.get("description")?.string,
    parameters: schemaIn(tool),
    strict,
    isReadOnly,
  };
}

function schemaIn(tool: Json): Json | undefined {
  const schema = SCHEMA_KEYS.map((key) => tool.get(key)).find((found) => found?.type === "object");
  // What `JSON.stringify` leaves of a zod schema is no JSON Schema.
  if (schema?.get("def") ?? schema?.get("_def")) return undefined;
  // The AI SDK and Bedrock wrap it once more.
  return schema?.get("jsonSchema") ?? schema?.get("json") ?? (schema && asJsonSchema(schema));
}

/** A tool list that a user supplies. One with no tool would switch the check of calls off in silence. */
export function toolList(input: JsonInput): Json {
  const list = toJson(input);
  if (readTools(list).length > 0) return list;
  throw new InputError({
    cause: "the tool list holds no tool.",
    remedy: "Give a JSON array of {name, description, parameters}, or OpenAI's or Anthropic's tools array.",
  });
}
