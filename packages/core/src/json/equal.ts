import type { Json } from "./json.js";

/** Equality by value: key order, escapes and the spelling of a number (`1.0`, `1`, `1e0`) do not count. */
export function jsonEqual(a: Json, b: Json): boolean {
  if (a.sameBytes(b)) return true;
  if (a.type !== b.type) return false;
  switch (a.type) {
    case "string":
      return (a.isRespelt || b.isRespelt) && a.string === b.string;
    case "number":
      return exactNumber(a.toString()) === exactNumber(b.toString());
    case "array": {
      const [left, right] = [a.items(), b.items()];
      return left.length === right.length && left.every((item, index) => jsonEqual(item, right[index]!));
    }
    case "object": {
      const [left, right] = [byName(a), byName(b)];
      return (
        left.size === right.size &&
        [...left].every(([name, value]) => right.has(name) && jsonEqual(value, right.get(name)!))
      );
    }
    default:
      return false;
  }
}

function byName(object: Json): Map<string, Json> {
  return new Map(object.members().map(({ name, value }) => [name, value]));
}

// Doubles would call 9007199254740993 and 9007199254740992 equal, and so lose a repaired id.
export function exactNumber(text: string): string {
  const [, sign, whole, fraction = "", exponent = "0"] = /^(-?)(\d+)(?:\.(\d+))?(?:e(.+))?$/i.exec(text)!;
  const digits = (whole! + fraction).replace(/^0+/, "");
  let length = digits.length;
  while (digits[length - 1] === "0") length--;
  if (length === 0) return "0";
  return `${sign}${digits.slice(0, length)}e${Number(exponent) - fraction.length + digits.length - length}`;
}
