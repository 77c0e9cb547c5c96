import { PLACEHOLDERS } from "@tracemend/core";

/** How the quick filter recognises the places where a rule could find something. */
export interface Cued {
  /**
   * Every match holds one of these, in any case of letters. A cue has at least three characters, and no space,
   * quote or `=`, which JSON and URLs may spell in other ways.
   */
  cues: readonly string[];
  /** A cue that follows a letter does not count, as `sk-` in `task-`. */
  cuesStartWords?: boolean;
  /** A cue that is followed by a letter or a full stop does not count, as `pass` in `passenger`. */
  cuesEndWords?: boolean;
  /** Whenever the rule finds something, this matches the 32 characters that start with its cue. */
  hint?: RegExp;
}

/** A form of secret. */
export interface Form {
  kind: string;
  /** Its group `secret` is replaced. Without one, all from its first group to its last, or else the whole match. */
  pattern: RegExp;
  /** Where only some parts of that are replaced, as the values in a list of cookies. */
  parts?: RegExp;
  /** The parts are one secret, as the lines of a key are. */
  partsAreOne?: boolean;
  /** Tells a secret from a stand-in or a piece of code of the same shape. */
  isReal?(value: string, match: RegExpMatchArray): boolean;
}

export interface CredentialForm extends Form, Cued {
  /**
   * With this, the quick filter also tries the form itself, on so many characters before the cue and from its start
   * on. They must be enough for the pattern to match. If the secret goes on beyond them, the filter reads on.
   */
  reach?: { before: number; after: number };
}

/** A secret's place in a text. */
export interface Find {
  kind: string;
  start: number;
  end: number;
  /** It is a further part of the secret before it. */
  continues?: boolean;
}

export function findForms(text: string, forms: readonly Form[]): Find[] {
  return forms.flatMap((form) => [...text.matchAll(form.pattern)].flatMap((match) => findsOf(form, match)));
}

/** The start and end of what a match would replace. */
export function spanOf({ indices, index = 0, 0: whole }: RegExpMatchArray): [number, number] {
  return (
    indices?.groups?.secret ?? [indices?.[1]?.[0] ?? index, indices?.at(-1)?.[1] ?? index + whole.length]
  );
}

export function findsOf(form: Form, match: RegExpMatchArray): Find[] {
  const [start, end] = spanOf(match);
  const value = match.input!.slice(start, end);
  const parts = form.parts ? [...value.matchAll(form.parts)] : [{ 0: value, index: 0 }];
  return parts
    .filter(
      ({ 0: part }) => !part.startsWith(PLACEHOLDERS.credentials) && form.isReal?.(part, match) !== false,
    )
    .map(({ 0: part, index }) => ({
      kind: form.kind,
      start: start + index,
      end: start + index + part.length,
      continues: form.partsAreOne === true && index > 0,
    }));
}

/** In order, with overlapping finds as one. */
export function merged(finds: Find[]): Find[] {
  const result: Find[] = [];
  for (const find of finds.sort((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last && find.start < last.end) last.end = Math.max(last.end, find.end);
    else result.push({ ...find });
  }
  return result;
}
