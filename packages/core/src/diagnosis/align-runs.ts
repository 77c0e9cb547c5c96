import { diffArrays } from "diff";
import type { Trace } from "../trace/trace.js";
import { type Action, actionsByStep, actionsIn } from "./actions.js";
import { changesIn, type DiagnosisOptions } from "./changes.js";
import { type ArgumentDifference, argumentDifferences, looseKey, notAmong } from "./compare-actions.js";

/** A step of the run beside its counterpart. The final answer is the step after the last. */
export interface AlignedRow {
  /** `extra` stands only in the run, and `missing` only in the passing one. Any two messages are the `same`. */
  kind: "same" | "different" | "extra" | "missing";
  step: number | undefined;
  passingStep: number | undefined;
  differences: ArgumentDifference[];
}

export interface Alignment {
  /** Every step of both runs, once and in order. */
  rows: AlignedRow[];
  /** The row of the first change that only one run made, or else of the first such action of any kind. */
  firstDifference: number | undefined;
}

interface Turn {
  index: number;
  actions: Action[];
}

type TurnPair = [mine: Turn | undefined, theirs: Turn | undefined];

/** A diff costs its length times its changes. Past this many, turns are matched by the next looser key. */
const MAX_CHANGES = 300;

/** From strict to loose: the same calls, the same tools, and then two messages. Undefined matches nothing. */
const KEYS: ((turn: Turn) => string | undefined)[] = [
  ({ actions }) => actions.map(looseKey).join("\n") || undefined,
  ({ actions }) => actions.map(({ name }) => name).join("\n") || undefined,
  ({ actions }) => (actions.length === 0 ? "message" : undefined),
];

export function alignRuns(run: Trace, passing: Trace, options: DiagnosisOptions = {}): Alignment {
  const rows = pairTurns(turnsOf(run), turnsOf(passing), 0).map(rowOf);
  const firstRowOf = (mine: readonly Action[], theirs: readonly Action[]): number | undefined => {
    const [extra, missing] = [notAmong(mine, theirs)[0], notAmong(theirs, mine)[0]];
    const at = rows.findIndex(
      ({ step, passingStep }) => (extra && step === extra.step) || (missing && passingStep === missing.step),
    );
    return at < 0 ? undefined : at;
  };
  const firstDifference =
    firstRowOf(changesIn(run, options), changesIn(passing, options)) ??
    firstRowOf(actionsIn(run), actionsIn(passing));
  return { rows, firstDifference };
}

/** The passing run that is best read beside this one: that whose changes, and then whose other actions, differ least. */
export function closestRun(
  run: Trace,
  passing: readonly Trace[],
  options: DiagnosisOptions = {},
): Trace | undefined {
  const distance = (mine: readonly Action[], theirs: readonly Action[]): number =>
    notAmong(mine, theirs).length + notAmong(theirs, mine).length;
  const own = changesIn(run, options);
  return passing
    .map((other) => ({
      other,
      changes: distance(own, changesIn(other, options)),
      actions: distance(actionsIn(run), actionsIn(other)),
    }))
    .sort((a, b) => a.changes - b.changes || a.actions - b.actions)[0]?.other;
}

function turnsOf(trace: Trace): Turn[] {
  const steps = [...actionsByStep(trace), ...(trace.finalAnswer ? [[]] : [])];
  return steps.map((actions, index) => ({ index, actions }));
}

/** Pairs the turns that match by one key, and what lies between them by the looser ones. */
function pairTurns(mine: Turn[], theirs: Turn[], level: number): TurnPair[] {
  const keyOf = KEYS[level];
  if (!keyOf || mine.length === 0 || theirs.length === 0)
    return [
      ...mine.map((turn): TurnPair => [turn, undefined]),
      ...theirs.map((turn): TurnPair => [undefined, turn]),
    ];
  const parts: TurnPair[][] = [];
  let [myNext, theirNext] = [0, 0];
  for (const [myAt, theirAt] of matches(mine.map(keyOf), theirs.map(keyOf))) {
    parts.push(pairTurns(mine.slice(myNext, myAt), theirs.slice(theirNext, theirAt), level + 1));
    parts.push([[mine[myAt], theirs[theirAt]]]);
    [myNext, theirNext] = [myAt + 1, theirAt + 1];
  }
  parts.push(pairTurns(mine.slice(myNext), theirs.slice(theirNext), level + 1));
  return parts.flat();
}

/** The positions of a longest common subsequence. None if the lists differ too much. */
function matches(mine: (string | undefined)[], theirs: (string | undefined)[]): [number, number][] {
  // A key that the other list lacks can match nothing, and would only use up the budget.
  const shared = (keys: typeof mine, others: Set<string | undefined>): number[] =>
    keys.flatMap((key, at) => (key !== undefined && others.has(key) ? at : []));
  const [left, right] = [shared(mine, new Set(theirs)), shared(theirs, new Set(mine))];
  const changes = diffArrays(
    left.map((at) => mine[at]),
    right.map((at) => theirs[at]),
    { maxEditLength: MAX_CHANGES },
  );
  const found: [number, number][] = [];
  let [leftAt, rightAt] = [0, 0];
  for (const { added, removed, count } of changes ?? []) {
    if (added) rightAt += count;
    else if (removed) leftAt += count;
    else for (let done = 0; done < count; done++) found.push([left[leftAt++]!, right[rightAt++]!]);
  }
  return found;
}

function rowOf([mine, theirs]: TurnPair): AlignedRow {
  const steps = { step: mine?.index, passingStep: theirs?.index };
  if (!mine || !theirs) return { kind: mine ? "extra" : "missing", ...steps, differences: [] };
  const differences = mine.actions.flatMap((action, at) => {
    const other = theirs.actions[at];
    return !other || looseKey(action) === looseKey(other) ? [] : argumentDifferences(action, other);
  });
  return { kind: differences.length > 0 ? "different" : "same", ...steps, differences };
}
