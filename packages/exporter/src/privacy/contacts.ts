import type { Redacted } from "../manifest/privacy.js";
import { findInWords, findNear, placesOf } from "./excerpts.js";
import { type Find, findForms, type Form } from "./form.js";
import { escapedAt } from "./unescaped.js";

/** A form of personal data, which is replaced on request. */
interface ContactForm extends Form {
  kind: Redacted;
  /** A place in each match, unless one of `signs` in it is spelt as a `\u` escape. */
  placesIn(bytes: Buffer): number[];
  signs: RegExp;
  /** Runs the pattern on as much text around those places as it needs. */
  findAt: typeof findInWords;
}

const EMAIL: ContactForm = {
  kind: "emails",
  // `git@github.com:org/repo`, `icon@2x.png` and the user of a URL are no addresses. Starting at the `@`
  // is many times quicker than trying every word.
  pattern:
    /@(?<=(?<![\p{L}\d_.%+-]|:\/\/[^\s/"]{0,300})(?!git@)([\p{L}\d_][\p{L}\d_.%+-]{0,63})@)(?!\dx\.)((?:[\p{L}\d-]{1,63}\.){1,8}[a-zA-Z]{2,24})(?![\w(])/dgu,
  // Most `@` are in decorators and diffs, with nothing before them or no domain after.
  placesIn: (bytes) =>
    placesOf(bytes, "@").filter((at) =>
      /^[^ "]@[\w\x80-\xff-]*(?:[.\\]|$)/.test(bytes.toString("latin1", at - 1, at + 32)),
    ),
  signs: /@/,
  findAt: findInWords,
};

/** The last seven digits of a North American number. */
const GROUPED_DIGITS = /\d\d\d[-.]\d\d\d\d/g;
/** A country code and what follows it, in which an escape or a colour code may stand for a space. */
const COUNTRY_CODE = /\+[1-9](?:[\d ().-]{6}|[\d ().-]{0,5}[^ -[\]-~])/y;

const PHONE: ContactForm = {
  kind: "phones",
  // Bare digits are more often an id or a time, so a number needs a country code, or North America's grouping.
  pattern:
    /(?<![\w+.:/-])(?:\+[1-9]\d{0,2}(?:[ .-]?\(\d{1,4}\))?(?:[ .-]?\d){6,12}|(?:1[ -])?(?:\(\d{3}\) ?|\d{3}[-.])\d{3}[-.]\d{4})(?![\w:]|[.-]\d)/g,
  isReal: (value) => value.replace(/\D/g, "").length >= 9 && !/^\+\d+\.\d+$|^\+\d{4}-\d\d-\d\d/.test(value),
  placesIn(bytes) {
    const text = bytes.toString("latin1");
    const places = placesOf(bytes, "+").filter((at) => {
      COUNTRY_CODE.lastIndex = at;
      return COUNTRY_CODE.test(text);
    });
    for (let match; (match = GROUPED_DIGITS.exec(text));) places.push(match.index);
    return places;
  },
  signs: /[\d+.-]/,
  findAt: (bytes, places, find) => findNear(bytes, places, { before: 64, after: 48 }, find),
};

export const CONTACT_FORMS: readonly ContactForm[] = [EMAIL, PHONE];

/** The e-mail addresses and phone numbers in UTF-8, if they are wanted. `escapes` are those of its `Cues`. */
export function findContacts(bytes: Buffer, escapes: readonly number[], wanted: readonly Redacted[]): Find[] {
  let finds: Find[] = [];
  for (const form of CONTACT_FORMS) {
    if (!wanted.includes(form.kind)) continue;
    const places = form.placesIn(bytes).concat(escapes.filter((at) => form.signs.test(escapedAt(bytes, at))));
    if (places.length > 0)
      finds = finds.concat(form.findAt(bytes, places, (text) => findForms(text, [form])));
  }
  return finds;
}
