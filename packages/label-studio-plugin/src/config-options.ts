import type { EditOptions, EditOptionsInput } from "@tracemend/core";

/** The attribute of a config's first tag that holds its options. As a URL component they pass any XML parser unchanged. */
export const optionsAttribute = (options: EditOptions): Record<string, string> => ({
  tracemend: encodeURIComponent(JSON.stringify(options)),
});

/** The options with which a labeling config was made. */
export function optionsIn(config: string): EditOptionsInput {
  const [, , text = "{}"] = /\stracemend=(["'])(.*?)\1/s.exec(config) ?? [];
  return JSON.parse(decodeURIComponent(text)) as EditOptionsInput;
}
