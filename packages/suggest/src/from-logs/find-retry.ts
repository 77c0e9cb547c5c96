import { type Action, argumentDifferences, commandOf, wordsIn } from "@tracemend/core";

/** A call that failed or that the user stopped, and the later call that did its job. */
export interface Retry {
  bad: Action;
  good: Action;
  /** The other calls of the bad one's step, and all calls up to the good one. */
  between: Action[];
}

/** An agent that takes longer than this has worked on the problem, and not merely tried again. */
const MAX_STEPS = 4;
const MAX_ACTIONS = 12;
/** The share of their words that two calls have in common if one is a second try at the other. */
const MIN_LIKENESS = 0.5;
/** Many tools report an error without a status, and a pipe hides a command's exit code. */
const SOUNDS_WRONG = /\b(error|errors|exception|traceback|fatal|failed|not found|no such|cannot|denied)\b/i;
const OPENING_LENGTH = 120;

/** The first call after `actions[at]` that is a second try at it and that went through. */
export function findRetry(actions: readonly Action[], at: number): Retry | undefined {
  const bad = actions[at]!;
  const near = actions
    .slice(Math.max(at - MAX_ACTIONS, 0), at + MAX_ACTIONS)
    .filter((action) => action !== bad && action.step >= bad.step && action.step <= bad.step + MAX_STEPS);
  const good = near.find((action) => action.step > bad.step && !action.failed && isSecondTry(bad, action));
  if (!good || soundsWrong(good)) return undefined;
  return { bad, good, between: near.filter((action) => action.step < good.step) };
}

/** Whether a result that is not marked as an error still reads like one. */
export function soundsWrong({ results }: Action): boolean {
  return results.some(({ text }) => SOUNDS_WRONG.test(text.slice(0, OPENING_LENGTH)));
}

/** What an action asks for. A shell tool's other arguments, such as a description or a time limit, are no part of it. */
export function requestOf(action: Action): string {
  const command = commandOf(action);
  // An editing tool may have a `command` too, which is one word and says little.
  return command !== undefined && (command.includes(" ") || !action.call)
    ? command
    : `${action.name} ${action.text}`;
}

function isSecondTry(bad: Action, good: Action): boolean {
  if (!bad.call !== !good.call) return false;
  // Under another name, only the very same arguments show that it is the same job.
  if (bad.call && bad.name !== good.name)
    return bad.text !== "{}" && argumentDifferences(bad, good).length === 0;
  const [before, after] = [bad, good].map((action) => new Set(wordsIn(requestOf(action)))) as [
    Set<string>,
    Set<string>,
  ];
  const shared = [...before].filter((word) => after.has(word)).length;
  return 2 * shared >= MIN_LIKENESS * (before.size + after.size);
}
