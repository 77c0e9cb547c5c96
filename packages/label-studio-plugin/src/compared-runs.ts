import { InputError, type Json, type Trace } from "@tracemend/core";
import { fromBase64, toBase64 } from "./base64.js";

/** The keys under which a comparison task keeps one of its runs, whose score and model nobody may see. */
export function storedRun(key: string, { id, format, keys, source }: Trace): object {
  const readAs = { format_version: 2, id, format: format.name, keys };
  return { [key]: toBase64(source), [`${key}_read_as`]: readAs };
}

/** The record that `storedRun` stored, as a JSON string. Version 1 has no number, and holds the text as it is. */
export function storedRunSource(data: Json, key: string): Json | undefined {
  const [value, version] = [data.get(key), data.dig(`${key}_read_as`, "format_version")?.id];
  if (version === undefined) return value;
  const source = version === "2" ? fromBase64(value) : undefined;
  if (!source) {
    throw new InputError({
      field: `data.${key}`,
      cause: version === "2" ? "the stored run is not base64." : `the run has format version ${version}.`,
      remedy: "Was the task changed by hand, or made by a newer tracemend?",
    });
  }
  return source;
}
