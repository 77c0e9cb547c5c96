import type { Key } from "@tracemend/core";
import { sha256 } from "../sha256.js";

/** The key that sixteen hex digits spell. */
export const keyFromHex = (hex: string): Key => [
  parseInt(hex.slice(0, 8), 16),
  parseInt(hex.slice(8, 16), 16),
];

/** Saved assignments hold these keys, so the function must never change. */
export const digest = (text: string): Key => keyFromHex(sha256(text));
