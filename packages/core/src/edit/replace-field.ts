import { jsonEqual } from "../json/equal.js";
import { Json } from "../json/json.js";
import { JsonSyntaxError } from "../json/tokens.js";
import { InputError } from "../problem.js";
import { restoreLineEnds, withLf } from "../text/line-ends.js";
import type { Field } from "../trace/field.js";

/** Whether a box that holds `text` leaves the field as it is. Line ends and JSON layout do not count. */
export function holdsSame(field: Field, text: string): boolean {
  if (field.encoding === "text") return field.text === text || withLf(field.text) === withLf(text);
  const value = Json.tryParse(text);
  return value !== undefined && jsonEqual(field.value, value);
}

export function isBlank(text: string): boolean {
  return text.trim() === "";
}

/** The field with `text` in it. JSON stays JSON, or an `InputError` says why not; a blank text empties it. */
export function replaceField(field: Field, text: string): Field {
  if (isBlank(text)) return field.withText("");
  if (field.encoding === "text") return field.withText(restoreLineEnds(field.text, text));
  const value = parseTyped(text);
  if (field.kind === "action" && field.value.type === "object" && value.type !== "object") {
    throw new InputError({
      cause: `the action was a JSON object, and the edited one is of type ${value.type}.`,
      remedy: "Keep it an object, or delete the step and insert another.",
    });
  }
  return field.withValue(value);
}

/** JSON that a person typed. An error gives the line and column, which mean more in a box than a byte. */
export function parseTyped(text: string): Json {
  try {
    return Json.parse(text);
  } catch (error) {
    if (!(error instanceof JsonSyntaxError)) throw error;
    let [line, column, offset] = [1, 1, 0];
    for (const character of text) {
      if (offset >= error.offset) break;
      const code = character.codePointAt(0)!;
      offset += code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
      [line, column] = character === "\n" ? [line + 1, 1] : [line, column + 1];
    }
    throw new InputError({
      cause: `the edited text is not valid JSON (line ${line}, column ${column}: ${error.reason}).`,
      remedy: "This field holds JSON. Mend its quotes, commas and brackets.",
    });
  }
}
