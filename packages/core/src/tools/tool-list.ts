import { Json, type JsonInput, toJson } from "../json/json.js";
import { InputError } from "../problem.js";

export interface Tool {
  name: string;
  description: string | undefined;
  /** The JSON Schema of its arguments. */
  parameters: Json | undefined;
}

const SCHEMA_KEYS = ["parameters", "input_schema", "inputSchema"];

/** The tools in a list as OpenAI, Anthropic, MCP or ShareGPT write it, also as JSON in a string. */
export function readTools(list: Json | undefined): Tool[] {
  const parsed = list?.type === "string" ? Json.tryParse(list.string!) : list;
  return ((parsed?.get("tools") ?? parsed)?.items() ?? []).flatMap((entry) => {
    const tool = entry.get("function") ?? entry.get("custom") ?? entry;
    // A provider's built-in tool may have only a type, and a plain trace may list only names.
    const name = tool.string ?? tool.get("name")?.string ?? tool.get("type")?.string;
    const parameters = SCHEMA_KEYS.map((key) => tool.get(key)).find((schema) => schema?.type === "object");
    return name === undefined ? [] : [{ name, description: tool.get("description")?.string, parameters }];
  });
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
