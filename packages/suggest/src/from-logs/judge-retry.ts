import {
  type Action,
  actionKey,
  argumentDifferences,
  checkCall,
  commandOf,
  type Field,
  identifiersIn,
  type SeenWords,
  shortened,
  simpleCommands,
  type Tool,
  type Trace,
  wordsIn,
} from "@tracemend/core";
import { requestOf, type Retry, soundsWrong } from "./find-retry.js";

/**
 * What the model should have done in place of the bad call. A pair says that it should have done so at once, without
 * the error, the user's words or anything else that came later. Unless the run shows that it could have, that is
 * doubtful, and a person must decide.
 */
export interface Lesson {
  /** The retry, or the look-up that made the retry possible. */
  better: Action;
  isDoubtful: boolean;
  /** The evidence, or the doubt. */
  why: string;
}

export interface Evidence {
  trace: Trace;
  tools: readonly Tool[];
  /** All that stood in the run before the bad call's step. */
  seen: SeenWords;
  changes: (action: Action) => boolean;
}

/** Errors that blame the way in which the call was written. Most logs of coding agents have no tool list to check it by. */
const MALFORMED =
  /InputValidationError|^failed to parse function arguments|^apply_patch verification failed: invalid|syntax error near unexpected token|unexpected EOF while looking|has introduced new syntax error/;
/** How Python refuses a tool's arguments. From a shell, the same words are about the program that it ran. */
const BAD_ARGUMENTS = /unexpected keyword argument|missing \d+ required/;
/** Errors that blame a command's options. Those differ between machines, so the model may not have known. */
const BAD_OPTION = /(unrecognized|unknown|invalid|illegal|unexpected) (option|flag|argument|token)/i;
/** Arguments that do not change what a call does. */
const INCIDENTAL = /^(description|justification|timeout\w*)$/;

/** Undefined if the model could not have known, or if the two calls are not a worse and a better try at one job. */
export function judgeRetry(retry: Retry, evidence: Evidence): Lesson | undefined {
  const { bad, between } = retry;
  if (!isSameWorld(retry, evidence)) return undefined;
  const lookUp = between.find(({ step, failed }) => step > bad.step && !failed);
  const lesson = lookUp && !bad.stopped ? lookFirst(retry, lookUp, evidence) : callAtOnce(retry, evidence);
  if (!lesson || !isWithinReach(bad, lesson.better, evidence)) return undefined;
  if (lesson.isDoubtful) return lesson;
  const thoughts = evidence.trace.steps[bad.step]!.fields.filter(({ kind }) => kind === "thought");
  const stale = onlyIn(bad, lesson.better, identifiers).find((value) => holds(thoughts, value));
  return stale === undefined
    ? lesson
    : { ...lesson, isDoubtful: true, why: `the thought before the call still names ${shortened(stale)}.` };
}

/** The lesson that the retry should have been the first try. */
function callAtOnce(retry: Retry, evidence: Evidence): Lesson | undefined {
  const { bad, good: better, between } = retry;
  const doubt = (why: string): Lesson => ({ better, isDoubtful: true, why });
  const malformed = whyMalformed(bad, evidence);
  // The same request that works a second time shows a flaky tool, or a user who changed their mind.
  if (isSameRequest(bad, better) && (!malformed || actionKey(bad) === actionKey(better))) return undefined;

  const [dropped, added] = [onlyIn(bad, better, identifiers), onlyIn(better, bad, identifiers)];
  const madeUp = dropped.find((value) => !evidence.seen.has(value));
  const kept = identifiers(better).length - added.length;
  // One known order or file in place of another is a different job, unless most of what the call names stays.
  if (!bad.stopped && madeUp === undefined && dropped.length > 0 && added.length > 0 && kept <= added.length)
    return undefined;
  const proof = malformed ?? (madeUp && added[0] && `${shortened(madeUp)} stands nowhere earlier.`);

  const told = toldBetween(bad, better, evidence);
  const addedWords = onlyIn(better, bad, words);
  const toldWords = wordsOf(told);
  const learned = addedWords.find((word) => toldWords.has(word) && !evidence.seen.has(word));
  const isDictated = addedWords.length > 0 && addedWords.every((word) => toldWords.has(word));
  if (!bad.stopped && !proof && (learned !== undefined || isDictated || !blamesWhatChanged(bad, better)))
    return undefined;

  const source = bad.stopped ? "what the user said" : "the error";
  if (between.some(({ step, failed }) => step > bad.step && !failed))
    return doubt(`it may rest on ${source}, or on the calls in between.`);
  if (learned !== undefined) return doubt(`"${shortened(learned)}" first appears in ${source}.`);
  // Why a user stopped a call is theirs to say, whatever else was wrong with it.
  return proof && !bad.stopped
    ? { better, isDoubtful: false, why: proof }
    : doubt(`it may rest on ${source}.`);
}

/** If the retry rests on a look-up, the model could not have made it at once. It could have made the look-up. */
function lookFirst({ bad, good }: Retry, better: Action, evidence: Evidence): Lesson | undefined {
  const { seen } = evidence;
  if (soundsWrong(better)) return undefined;
  const toldWords = wordsOf(toldBetween(bad, better, evidence));
  if (onlyIn(better, bad, words).some((word) => toldWords.has(word) && !seen.has(word))) return undefined;
  const madeUp = onlyIn(bad, good, identifiers).find((value) => !seen.has(value));
  const found = onlyIn(good, bad, identifiers).find((value) => holds(better.results, value));
  if (madeUp !== undefined && found !== undefined) {
    const why = `${shortened(madeUp)} stands nowhere earlier, and the look-up gives ${shortened(found)}.`;
    return { better, isDoubtful: false, why };
  }
  // As when an edit fails, and works once its file has been read.
  const targets = new Set(identifiers(good));
  const readsTarget =
    evidence.changes(bad) &&
    identifiers(better).some((value) => targets.has(value) && bad.text.includes(value));
  return readsTarget
    ? { better, isDoubtful: true, why: "only the error may have shown the need to look." }
    : undefined;
}

/** Whether the model had all that the better call needs, and nothing is lost by moving that call. */
function isWithinReach(bad: Action, better: Action, evidence: Evidence): boolean {
  // To learn an id that stood nowhere yet is to learn to make ids up.
  if (onlyIn(better, bad, identifiers).some((value) => !evidence.seen.has(value))) return false;
  // After an error, what the user says is a new wish or a consent. The call must not be learned without it.
  return (
    bad.stopped !== undefined || toldBetween(bad, better, evidence).every(({ author }) => author !== "user")
  );
}

/** Whether the later calls would have given their recorded results in the bad one's place. */
function isSameWorld({ bad, good, between }: Retry, { changes }: Evidence): boolean {
  if (between.some((action) => !action.failed && changes(action))) return false;
  // The other results of the step stay, and they may be errors only because of the bad call.
  if (between.some(({ step, failed }) => step === bad.step && failed)) return false;
  // Of `mkdir out && cp a out`, the first half may have run. A retry of the rest alone depends on it.
  const commands = (action: Action): number => simpleCommands(commandOf(action) ?? "").length;
  const isChain = /&&|;/.test(commandOf(bad) ?? "") && bad.stopped !== "rejected";
  return !isChain || !changes(bad) || commands(good) >= commands(bad);
}

function whyMalformed(action: Action, { tools }: Evidence): string | undefined {
  const { call, results } = action;
  const misfit = call && checkCall(call, tools);
  if (misfit) return misfit.cause;
  const patterns = commandOf(action) === undefined ? [MALFORMED, BAD_ARGUMENTS] : [MALFORMED];
  return results.some(({ text }) => patterns.some((pattern) => pattern.test(text.slice(0, 300))))
    ? "the call was not well formed."
    : undefined;
}

/**
 * Whether the error is about what the retry changed. In real logs, most failed commands that a like one follows are a
 * search that found nothing or a shell that broke, and the next command is no correction of them.
 */
function blamesWhatChanged(bad: Action, good: Action): boolean {
  const error = bad.results.map(({ text }) => text).join("\n");
  if (commandOf(bad) === requestOf(bad)) return BAD_OPTION.test(error);
  const parts = (text: string): string[] =>
    wordsIn(text.replaceAll("_", " ")).filter((word) => word.length > 2);
  const blamed = new Set(parts(error));
  return argumentDifferences(bad, good).some(
    ({ path, made = "" }) =>
      !INCIDENTAL.test(path) &&
      parts(`${path} ${made.length < 80 ? made : ""}`).some((word) => blamed.has(word)),
  );
}

function isSameRequest(bad: Action, good: Action): boolean {
  if (bad.call && bad.name !== good.name) return false;
  return (
    requestOf(bad) === requestOf(good) ||
    argumentDifferences(bad, good).every(({ path }) => INCIDENTAL.test(path))
  );
}

/** The results and the user's words that the model read between two of its calls. */
function toldBetween(first: Action, second: Action, { trace }: Evidence): Field[] {
  return trace.steps.slice(first.step, second.step).flatMap(({ observations }) => observations);
}

const identifiers = (action: Action): string[] => identifiersIn(action).map(({ value }) => value);
const words = (action: Action): string[] => wordsIn(requestOf(action));
const wordsOf = (fields: readonly Field[]): Set<string> =>
  new Set(fields.flatMap(({ text }) => wordsIn(text)));
const holds = (fields: readonly Field[], value: string): boolean =>
  fields.some(({ text }) => text.includes(value));

function onlyIn(action: Action, other: Action, partsOf: (action: Action) => string[]): string[] {
  const others = new Set(partsOf(other));
  return partsOf(action).filter((part) => !others.has(part));
}
