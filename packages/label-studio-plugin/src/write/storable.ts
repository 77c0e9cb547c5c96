import { withLf } from "@tracemend/core";

/** Text that every server can store: PostgreSQL refuses a NUL, and half a surrogate pair is not UTF-8. */
export function storable(text: string): string {
  return text.replace(/\p{Cs}/gu, "\ufffd").replaceAll("\0", "␀");
}

/** What a box that was filled with `storable(original)` means by the text that it holds now. */
export function unstored(original: string, typed: string): string {
  const shown = storable(original);
  if (shown === original) return typed;
  if (withLf(typed) === withLf(shown)) return original;
  return original.includes("\0") ? typed.replaceAll("␀", "\0") : typed;
}
