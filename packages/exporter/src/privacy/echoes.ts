import { findNear, placesOf } from "./excerpts.js";
import type { Find } from "./form.js";
import type { Survey } from "./survey.js";
import { isNumber } from "./values.js";

/** Finds known credentials wherever else they stand. A password found in a URL may stand bare in a later command. */
export class Echoes {
  /** The longest first. */
  private readonly values: string[];
  private readonly pattern: RegExp | undefined;
  private readonly cues: string[];

  constructor(credentials: readonly string[]) {
    this.values = credentials.filter(isDistinctive).sort(longestFirst);
    this.cues = this.values.map(cueOf);
    this.pattern = this.values[0] ? new RegExp(this.values.map(patternOf).join("|"), "g") : undefined;
  }

  findIn({ bytes, cues: { escapes } }: Survey): Find[] {
    const { pattern, values, cues } = this;
    if (!pattern) return [];
    const places = cues.flatMap((cue) => placesOf(bytes, cue)).concat(escapes);
    const length = values[0]!.length + 16;
    return findNear(bytes, places, { before: length, after: length }, (text) =>
      Array.from(text.matchAll(pattern), ({ index, 0: echo }) => ({
        kind: "",
        start: index,
        end: index + echo.length,
      })),
    );
  }
}

const longestFirst = (a: string, b: string): number => b.length - a.length;

/**
 * A run of letters and digits in a value, which only a `\u` escape can spell in another way. Node searches fastest for
 * a text whose first byte is rare, so it starts at a capital or a digit if that leaves enough.
 */
function cueOf(value: string): string {
  return /[A-Z\d][A-Za-z\d]{3,}/.exec(value)?.[0] ?? value.split(/[^A-Za-z\d]/).sort(longestFirst)[0]!;
}

function patternOf(value: string): string {
  // Digits that are part of another number are no password.
  if (isNumber(value)) return `(?<![\\w.+-])${value}(?!\\w|\\.\\d)`;
  const literal = value.replace(/[^\w]/g, "\\$&");
  return value.length < 16 ? `(?<![A-Za-z\\d])${literal}(?![A-Za-z\\d])` : literal;
}

/** A password such as `postgres` is also a word, which must stay wherever it is one. */
function isDistinctive(value: string): boolean {
  if (value.length > 4096 || !/^[^\s[\]{},:]{6,}$/.test(value)) return false;
  // Other text without letters, such as `1.5e10`, could be part of a JSON number.
  if (!/[a-df-z]/i.test(value)) return isNumber(value);
  return /[^A-Za-z_-]/.test(value) || (value.length >= 12 && /[a-z][A-Z]/.test(value));
}
