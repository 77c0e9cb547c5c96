// Parsers for the values of flags that several commands have.
import { InvalidArgumentError } from "commander";

/** Collects the values of a flag that is given several times. */
export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** The same for a flag whose value is a list with commas. */
export function namesIn(list: string, earlier: string[] = []): string[] {
  return [...earlier, ...list.split(",").map((name) => name.trim())];
}

export function decimal(text: string): number {
  if (text.trim() !== "" && !Number.isNaN(Number(text))) return Number(text);
  throw new InvalidArgumentError("Give a number, such as 0.95.");
}

/** A parser for a whole number from 1 to `most`. */
export function wholeNumber(most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^[1-9]\d*$/.test(text) && Number(text) <= most) return Number(text);
    const limit = most < Number.MAX_SAFE_INTEGER ? ` to ${most}` : "";
    throw new InvalidArgumentError(`Give a whole number from 1${limit}.`);
  };
}

export function portNumber(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 65536) return Number(text);
  throw new InvalidArgumentError("A port is a number from 0 to 65535.");
}
