import { CueSearch } from "./cue-search.js";
import { type CredentialForm, type Cued, findsOf, spanOf } from "./form.js";
import { CREDENTIAL_FORMS } from "./forms.js";
import { PRESET_CUES } from "./tokens.js";
import { escapedAt, textAfter, textBefore } from "./unescaped.js";

type Rule = CredentialForm | (Cued & { kind: string });

const RULES: readonly Rule[] = [
  ...CREDENTIAL_FORMS,
  ...Object.entries(PRESET_CUES).flatMap(([kind, list]) => list.map((cued) => ({ kind, ...cued }))),
];
/** How many characters a hint sees. The longest cue and the start of a token fit in them. */
const HINT_REACH = 32;
/** How far a pattern may look beyond its secret. */
const LOOKAHEAD = 32;

/** A `\u` escape can hide a letter of any cue, so it is a cue itself, of no rule. */
const ESCAPE_CUE = "\\u00";
const CUES = RULES.flatMap((rule) => rule.cues.map((cue): [string, Rule] => [cue, rule]));
const CUE_CHARACTERS = new Set(CUES.flatMap(([cue]) => [...cue.toLowerCase()]));

let search: CueSearch<Rule | undefined>;

/** The places in a text's bytes that the rules have to read. */
export interface Cues {
  /** Where a credential may stand. It has no kind if an escape hides its cue. */
  credentials: { at: number; kind: string | undefined }[];
  /** Where a letter, a digit or one of `@+.-` is spelt as a `\u` escape, so that no search of the bytes sees it. */
  escapes: number[];
}

/**
 * Every export asks this of every byte, so it searches the bytes for the cues that the rules declare, and decodes
 * only a few characters around each. Each credential that the rules could find has a cue in the result.
 */
export function cuesIn(bytes: Buffer): Cues {
  const cues: Cues = { credentials: [], escapes: [] };
  search ??= new CueSearch<Rule | undefined>([[ESCAPE_CUE, undefined], ...CUES]);
  search.some(bytes, (_, at, end, rule) => {
    if (isConfirmed(bytes, at, end, rule)) cues.credentials.push({ at, kind: rule?.kind });
    if (!rule && /[\w@+.-]/.test(escapedAt(bytes, at))) cues.escapes.push(at);
    return false;
  });
  return cues;
}

/** Looks closer at a cue, in steps from cheap to exact. */
function isConfirmed(bytes: Buffer, start: number, end: number, rule: Rule | undefined): boolean {
  if (!rule) return isEscapeInCue(bytes, start);
  if (rule.cuesEndWords && (isLetter(bytes[end] ?? 0) || bytes[end] === FULL_STOP)) return false;
  if (rule.hint && !rule.hint.test(textAfter(bytes, start, HINT_REACH))) return false;
  if (rule.cuesStartWords && isLetter(textBefore(bytes, start, 1).charCodeAt(0))) return false;
  if (!("pattern" in rule) || !rule.reach) return true;
  const before = textBefore(bytes, start, rule.reach.before);
  for (let length = rule.reach.after; ; length *= 4) {
    const after = textAfter(bytes, start, length);
    const verdict = tryAt(rule, before, after, after.length < length);
    if (verdict !== "read on") return verdict;
  }
}

const FULL_STOP = 0x2e;
const isLetter = (byte: number): boolean => (byte | 0x20) >= 0x61 && (byte | 0x20) <= 0x7a;

/** Whether a form finds a secret at the cue that starts `after`. A later match has a cue of its own. */
function tryAt(form: CredentialForm, before: string, after: string, isAll: boolean): boolean | "read on" {
  const text = before + after;
  // `matchAll` would copy the pattern, which takes longer than to run it.
  const { pattern } = form;
  for (let from = 0; ;) {
    pattern.lastIndex = from;
    const match = pattern.exec(text);
    pattern.lastIndex = 0;
    if (!match || match.index > before.length) return false;
    if (!isAll && spanOf(match)[1] + LOOKAHEAD > text.length) return "read on";
    if (findsOf(form, match).length > 0) return true;
    from = match.index + 1;
  }
}

/** Some encoders escape every `&`, `=` or `/`, which is seldom inside a cue. */
function isEscapeInCue(bytes: Buffer, at: number): boolean {
  if (!CUE_CHARACTERS.has(escapedAt(bytes, at).toLowerCase())) return false;
  while (bytes[at - 1] === 0x5c) at--;
  const before = Buffer.from(textBefore(bytes, at, HINT_REACH));
  const decoded = Buffer.concat([before, Buffer.from(textAfter(bytes, at, HINT_REACH))]);
  return search.some(decoded, (_, start, end) => start <= before.length && before.length < end);
}
