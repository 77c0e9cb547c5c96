/** A value with its past and future. */
export interface History<Value> {
  past: readonly Moment<Value>[];
  present: Moment<Value>;
  future: readonly Moment<Value>[];
}

interface Moment<Value> {
  value: Value;
  /** Where the change that led here was made, so that undoing it can go back there. */
  place?: string;
  /** When its last key was typed, in milliseconds. Undefined if it was not typing. */
  typedAt?: number | undefined;
}

const MAX_PAST = 500;
const PAUSE = 1000;

export function historyOf<Value>(value: Value): History<Value> {
  return { past: [], present: { value }, future: [] };
}

/** Typing in one place with no pause is one change. So is all of a word that an input method is composing. */
export function record<Value>(
  history: History<Value>,
  next: Moment<Value>,
  composing = false,
): History<Value> {
  const { past, present } = history;
  const gap = (next.typedAt ?? NaN) - (present.typedAt ?? NaN);
  const goesOn = next.place === present.place && gap < (composing ? Infinity : PAUSE);
  return { past: goesOn ? past : [...past.slice(1 - MAX_PAST), present], present: next, future: [] };
}

export function undo<Value>(history: History<Value>): History<Value> {
  const { past, present, future } = history;
  const last = past.at(-1);
  if (!last) return history;
  return { past: past.slice(0, -1), present: { ...last, typedAt: undefined }, future: [present, ...future] };
}

export function redo<Value>(history: History<Value>): History<Value> {
  const [next, ...future] = history.future;
  if (!next) return history;
  return { past: [...history.past, history.present], present: { ...next, typedAt: undefined }, future };
}
