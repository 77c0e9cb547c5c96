// Tests of whether a value looks like a secret. Each leans towards leaving text alone, since a replacement in code
// would teach a model to write the placeholder there.

/** `YOUR_API_TOKEN_GOES_HERE` and `xxxxxxxx` have no digit, and few changes of case. */
export function isRandom(value: string): boolean {
  if (/\d/.test(value.slice(4))) return /[a-z]/i.test(value);
  return (value.match(/[a-z][A-Z]/g)?.length ?? 0) * 8 > value.length;
}

const WORD = String.raw`(?:(?:[A-Z]?[a-z]{2,20}|Id)(?![a-z])|[A-Z]{2,20}(?![a-z]|[A-Z]{2}))(?:8|16|32|64|256)?`;
const WORDS = new RegExp(String.raw`^(?:[a-z](?![a-z]))?(?:${WORD}){0,8}\d{0,4}$`);

/** Words as a programmer joins them: `access_token`, `self.apiKey`, `tls-secret-v2`. */
export function isName(value: string): boolean {
  return (
    value.length <= 80 && value.split(/[_./:-]+/).every((part) => WORDS.test(part) || /^[A-Z]\d*$/.test(part))
  );
}

/** Long and without words, as a machine makes them. */
export function isGenerated(value: string, shortest: number): boolean {
  return value.length >= shortest && /^[\w+/=.~:%|!*$-]+$/.test(value) && isRandom(value) && !isName(value);
}

const STAND_INS = [
  // Variables and templates: $NAME, ${NAME}, $(command), {{ name }}, %NAME%, %(name)s, <name>, [hidden], @name@.
  /^\$(?:[a-z_]+\d*|[A-Z_\d]+|[A-Za-z_]+|env:\w+)(?:$|[.[/-])|\$[{(]|\{\{|\{[\w.[\]'()!:-]*(?:\}|[[(]$)/,
  /^(?:<[^>]*>|<[a-z_ -]+|\[.*\]|%\w+%|%\(?\w*\)?[srdvq]|@\w+@|__\w+__)$/i,
  // Masks and omissions.
  /^(.)\1*$|\*{3}|x{5}|\.{3}|\u2026|\u2022{3}/i,
  // Words that ask for a value or say that there is none.
  /^(?:my|the|a)?[_-]?(?:pass(?:word|wd|phrase)?|pwd|token|secret|(?:api[_-]?)?key)$/i,
  /^(?:[a-z]+[_-])?(?:your|insert|enter|replace)[a-z_ -]*$|[_ -]here$|redacted|placeholder|example(?:key)?$/i,
  /^(?:null|none|nil|undefined|true|false|string|text|hidden|masked|required|optional|unset|empty)$/i,
  // A type in quotes, as Python has them.
  /^[A-Z][a-z]+\[[\w ,|[\]]+\]$/,
  // Where the secret is kept.
  /^(?:arn:|op:\/\/|vault:|env:|file:|ENC\[|https?:\/\/|~\/|\.{1,2}\/|[A-Z]:\\|(?:\/[a-z_.-]+)(?:\/[\w.@ -]*)*$)/,
];

/** A value that only shows where a secret would go. */
export const isStandIn = (value: string): boolean => STAND_INS.some((pattern) => pattern.test(value));

export const isNumber = (value: string): boolean => /^\d+$/.test(value);
