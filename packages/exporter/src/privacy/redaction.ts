import { isAscii } from "node:buffer";
import { crc32 } from "node:zlib";
import { PLACEHOLDERS } from "@tracemend/core";
import type { Redacted } from "../manifest/privacy.js";
import { Echoes } from "./echoes.js";
import { findNear, type Reach } from "./excerpts.js";
import { type Find, merged } from "./form.js";
import { findCredentials } from "./rules.js";
import { type Survey, surveyOf } from "./survey.js";
import { textAfter, textBefore, Unescaped } from "./unescaped.js";
import { isNumber } from "./values.js";

/** A text with all that the rules found in it, at offsets in its bytes. */
export interface Scanned extends Survey {
  finds: Find[];
}

/** A secret that was replaced. `mark` identifies it, so that it is counted once, and reveals nothing of it. */
export interface Secret {
  kind: string;
  mark: string;
}

/** Beyond the `reach` of every form. */
const CREDENTIAL_REACH: Reach = { before: 256, after: 1024, toQuote: true };

export function scanForSecrets(text: string | Uint8Array, wanted: readonly Redacted[]): Scanned {
  return scanSurveyed(surveyOf(text, wanted));
}

/** Has the rules for credentials read the places to which a survey points. */
export function scanSurveyed(survey: Survey): Scanned {
  const { bytes, cues, contacts } = survey;
  const kinds = new Set(cues.credentials.map(({ kind }) => kind));
  const credentials = findNear(
    bytes,
    cues.credentials.map(({ at }) => at),
    CREDENTIAL_REACH,
    (text) => findCredentials(text, kinds.has(undefined) ? undefined : kinds),
  );
  return { ...survey, finds: merged([...credentials, ...contacts]) };
}

export function classOf(kind: string): Redacted {
  return kind === "emails" || kind === "phones" ? kind : "credentials";
}

/** The text that takes the place of some bytes. */
interface Replacement {
  start: number;
  end: number;
  text: string;
}

/** Replaces secrets in texts that belong together, such as a trace and its edits. */
export class Redaction {
  /** The kind of each secret, and the first text that holds it. */
  private readonly secrets = new Map<string, { kind: string; text: Scanned }>();
  private readonly echoes: Echoes;
  private readonly applied = new Map<Scanned, Buffer>();
  private readonly keys = new Map<string, number>();

  constructor(texts: readonly Scanned[]) {
    for (const text of texts) {
      for (const find of text.finds) {
        const value = valueOf(text.bytes, find);
        if (!find.continues && !this.secrets.has(value)) this.secrets.set(value, { kind: find.kind, text });
      }
    }
    const credentials = [...this.secrets].filter(([, { kind }]) => classOf(kind) === "credentials");
    this.echoes = new Echoes(credentials.map(([value]) => value));
  }

  /** The bytes without their own secrets and those of the other texts. They are the same object if they had none. */
  apply(scanned: Scanned): Buffer {
    if (!this.applied.has(scanned))
      this.applied.set(scanned, spliced(scanned.bytes, this.replacementsIn(scanned)));
    return this.applied.get(scanned)!;
  }

  /** Like `apply`, for the string that was scanned. It may hold half of a surrogate pair, which its bytes cannot. */
  applyToString(given: string, scanned: Scanned): string {
    let [result, index, offset] = ["", 0, 0];
    for (const { start, end, text } of this.replacementsIn(scanned)) {
      const kept = stringLength(scanned.bytes.subarray(offset, start));
      result += given.slice(index, index + kept) + text;
      index += kept + stringLength(scanned.bytes.subarray(start, end));
      offset = end;
    }
    return result + given.slice(index);
  }

  private replacementsIn(scanned: Scanned): Replacement[] {
    const { bytes, finds } = scanned;
    return merged([...finds, ...this.echoes.findIn(scanned)]).map((find) => {
      const { start, end } = find;
      const isKey = textAfter(bytes, end, 2) === '":' && textBefore(bytes, start, 1) === '"';
      return {
        start,
        end,
        text: placeholderFor(bytes, find) + (isKey ? this.suffix(valueOf(bytes, find)) : ""),
      };
    });
  }

  /** Names each secret by its place in a redacted text, so that the name is safe to store and the same on any machine. */
  marks(): Secret[] {
    const homes = new Map<Scanned, { id: string; count: number }>();
    return Array.from(this.secrets.values(), ({ kind, text }) => {
      const home = homes.get(text) ?? { id: shortIdOf(this.apply(text)), count: 0 };
      homes.set(text, home);
      return { kind, mark: `${home.id}/${home.count++}` };
    });
  }

  /** Keys of one object must stay distinct, or a parser keeps only the last. */
  private suffix(key: string): string {
    if (!this.keys.has(key)) this.keys.set(key, this.keys.size + 1);
    return `_${this.keys.get(key)}`;
  }
}

const valueOf = (bytes: Buffer, { start, end }: Find): string =>
  new Unescaped(bytes.toString("utf8", start, end)).text;

function spliced(bytes: Buffer, replacements: readonly Replacement[]): Buffer {
  if (replacements.length === 0) return bytes;
  const pieces = replacements.flatMap(({ start, text }, at) => [
    bytes.subarray(replacements[at - 1]?.end ?? 0, start),
    Buffer.from(text),
  ]);
  return Buffer.concat([...pieces, bytes.subarray(replacements.at(-1)!.end)]);
}

/** Enough to tell apart the texts of one trace. A whole source would take long to hash. */
function shortIdOf(bytes: Buffer): string {
  const head = bytes.subarray(0, 4096);
  const start = isAscii(head) ? head : bytes.toString("utf8", 0, 3 * 4096 + 3).slice(0, 4096);
  return `${stringLength(bytes)}-${crc32(start)}`;
}

/** The length that UTF-8 has as a string. Most stretches of a trace are ASCII, and need no counting. */
function stringLength(bytes: Uint8Array): number {
  if (isAscii(bytes)) return bytes.length;
  const half = bytes.length >> 1;
  if (half > 256) return stringLength(bytes.subarray(0, half)) + stringLength(bytes.subarray(half));
  let length = 0;
  for (let at = 0; at < bytes.length; at++)
    length += bytes[at]! >= 0xf0 ? 2 : Number((bytes[at]! & 0xc0) !== 0x80);
  return length;
}

/** The placeholder. In the place of a JSON number it needs quotes, spelt as those of its key are. */
function placeholderFor(bytes: Buffer, find: Find): string {
  const { kind, start, end } = find;
  const placeholder = PLACEHOLDERS[classOf(kind)];
  if (!isNumber(valueOf(bytes, find)) || !/^\s*[,\]}]/.test(textAfter(bytes, end, 256))) return placeholder;
  const lead = new Unescaped(bytes.toString("utf8", Math.max(0, start - 2048), start));
  const before = lead.text.slice(-256);
  const key = /(?<=\w)"\s*:\s*$/.exec(before);
  // An item of a list has no key to show how deep in JSON it stands, so it stays a number.
  if (!key) return /(?:[[,]|"\s*:)\s*$/.test(before) ? "0" : placeholder;
  const at = lead.text.length - key[0].length;
  const quote = lead.raw.slice(lead.rawIndex(at), lead.rawIndex(at + 1));
  return quote + placeholder + quote;
}

export function redactText(text: string, wanted: readonly Redacted[]): string {
  const scanned = scanForSecrets(text, wanted);
  return new Redaction([scanned]).applyToString(text, scanned);
}
