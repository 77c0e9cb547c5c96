import type { Json } from "./json.js";

/** The layout of `JSON.stringify(value, null, 2)`, with numbers and key order left as they are. */
export function prettyJson(value: Json, indent = ""): string {
  const inner = `${indent}  `;
  const block = (open: string, lines: string[], close: string): string =>
    lines.length === 0 ? open + close : `${open}\n${inner}${lines.join(`,\n${inner}`)}\n${indent}${close}`;
  switch (value.type) {
    case "array":
      return block(
        "[",
        value.items().map((item) => prettyJson(item, inner)),
        "]",
      );
    case "object":
      return block(
        "{",
        value.members().map((member) => `${prettyJson(member.key)}: ${prettyJson(member.value, inner)}`),
        "}",
      );
    case "string":
      // People should read é, however the source spelt it.
      return JSON.stringify(value.string);
    default:
      return value.toString();
  }
}
