import { Json } from "@tracemend/core";

// Label Studio's list of tasks shows every key of the data. A record whose score must stay hidden is therefore
// stored in base64. This runs in the page too, so it cannot use Buffer.

export function toBase64({ bytes }: Json): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** The record's text as a JSON string; undefined if the value is not base64. */
export function fromBase64(value: Json | undefined): Json | undefined {
  const text = value?.string ?? "";
  if (text.length % 4 !== 0 || !/^[A-Za-z0-9+/]+={0,2}$/.test(text)) return undefined;
  return Json.from(new TextDecoder().decode(Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0))));
}
