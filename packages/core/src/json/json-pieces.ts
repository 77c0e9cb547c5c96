import { InputError } from "../problem.js";
import { remembered } from "../text/remembered.js";
import type { Piece } from "./block.js";
import { MAX_DEPTH } from "./scan.js";

/** Like `JSON.stringify`, but in pieces. It writes bigints, and takes the bytes of what `isSpelt` as they are. */
export function stringifyPieces(
  value: unknown,
  isSpelt: (item: object) => item is { bytes: Uint8Array },
): Piece[] {
  const pieces: Piece[] = [];
  let text = "";
  const write = (item: unknown, depth: number): void => {
    if (typeof item === "bigint") text += item.toString();
    else if (typeof item !== "object" || item === null) text += JSON.stringify(item) ?? "null";
    else if (isSpelt(item)) {
      pieces.push(text, item.bytes);
      text = "";
    } else if (depth === MAX_DEPTH) {
      throw new InputError({
        cause: `the value is nested deeper than the limit of ${MAX_DEPTH} levels.`,
        remedy: "Does it hold itself?",
      });
    } else if (Array.isArray(item)) {
      text += "[";
      for (let index = 0; index < item.length; index++) {
        if (index > 0) text += ",";
        write(item[index], depth + 1);
      }
      text += "]";
    } else if ("toJSON" in item && typeof item.toJSON === "function") text += JSON.stringify(item);
    else {
      let separator = "{";
      const keys = Object.keys(item);
      for (let index = 0; index < keys.length; index++) {
        const member = (item as Record<string, unknown>)[keys[index]!];
        if (member === undefined || typeof member === "function") continue;
        text += separator + speltKey(keys[index]!);
        separator = ",";
        write(member, depth + 1);
      }
      text += separator === "{" ? "{}" : "}";
    }
  };
  write(value, 0);
  pieces.push(text);
  return pieces;
}

const speltKey = remembered((key) => `${JSON.stringify(key)}:`);
