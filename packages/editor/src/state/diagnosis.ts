import {
  actionsIn,
  type AlignedRow,
  alignRuns,
  argumentDifferences,
  canEdit,
  closestRun,
  type Expectations,
  expectations,
  type ExpectedCall,
  hidesOutcome,
  likeliestFault,
  stepCalls,
  stepMarks,
  type StepMarks,
  type StepSearch,
  type ToolCall,
  type Trace,
  type Step,
} from "@tracemend/core";
import { type Subject, toolListOf } from "./check-entry.js";
import { actionsOf, type Offer, offerOfCalls, offerOfNewCall, offerOfStep } from "./offers.js";

/** What can be told of the recorded run before anybody reads it. The final answer is the step after the last. */
export interface Diagnosis {
  marks: readonly StepMarks[];
  /** Undefined where the outcome is hidden. The rest is then empty too. */
  log: Expectations | undefined;
  expected: readonly Expected[];
  fault: Suspect | undefined;
  comparison: Comparison | undefined;
}

export interface Suspect {
  step: number;
  reason: string;
}

export interface Expected {
  call: ExpectedCall;
  /** The step that made it, or the one before which it seems to be missing. */
  step: number;
  offer: Offer | undefined;
}

export interface Comparison {
  passing: Trace;
  /** For each step, the turns that only the passing run has before it, and then its own row. */
  rows: ReadonlyMap<number, readonly ComparedRow[]>;
  /** The step at which the first difference that matters shows. */
  firstDifference: number | undefined;
}

export interface ComparedRow extends AlignedRow {
  isFirstDifference: boolean;
  offer: Offer | undefined;
}

export function diagnose(subject: Subject, passingRuns: readonly Trace[]): Diagnosis {
  const { trace, options } = subject;
  const tools = toolListOf(subject);
  const marks = stepMarks(trace, { tools });
  // Which step is suspected depends on the verdict, so even that would give it away.
  if (hidesOutcome(options))
    return { marks, log: undefined, expected: [], fault: undefined, comparison: undefined };
  const log = expectations(trace, { tools });
  const passing = closestRun(trace, passingRuns, { tools });
  return {
    marks,
    log,
    expected: (log.calls ?? []).map((_, at, calls) => placeExpected(subject, calls, at)),
    fault: likeliestFault(trace, { tools, passing: passingRuns, useExpected: true }),
    comparison: passing && compare(subject, passing, alignRuns(trace, passing, { tools })),
  };
}

/** The step after which a model that went on no longer reached the goal. */
export function searchedStep(search: StepSearch | undefined, trace: Trace): Suspect | undefined {
  if (search?.lost_at === undefined) return undefined;
  const { model, lost_at: lost, from_start: start } = search;
  const reason = `${model} passed ${start.passed} of ${start.of} runs from the start, and none that went on after this turn.`;
  return { step: lost ?? trace.steps.length, reason };
}

/** An offer must not change a field that the options keep closed. */
function allowed({ options }: Subject, offer: Offer | undefined): Offer | undefined {
  const isClosed = offer?.op === "replace" && offer.texts.some(({ field }) => !canEdit(field, options));
  return isClosed || options.intent === "corrupt" ? undefined : offer;
}

function placeExpected(subject: Subject, calls: readonly ExpectedCall[], at: number): Expected {
  const { trace } = subject;
  const call = calls[at]!;
  const wanted = { name: call.name, arguments: call.arguments };
  if (call.step === undefined) {
    const step = placeOfMissing(trace, calls, at);
    return { call, step, offer: allowed(subject, offerOfNewCall(trace, step, wanted)) };
  }
  const own = stepCalls(trace.steps[call.step]!).map((one) => one.call);
  const madeValues = (one: ToolCall): string[] =>
    argumentDifferences({ call: one, text: "" }, { call: wanted, text: "" }).map(
      ({ path, made }) => path + made,
    );
  // Of a step's several calls to this tool, it is the one that has these very differences.
  const made = own
    .filter(({ name }) => name === call.name)
    .filter((one) => call.differences.every(({ path, made }) => madeValues(one).includes(path + made)))
    .sort((a, b) => madeValues(a).length - madeValues(b).length)[0];
  const offer =
    call.differences.length > 0
      ? offerOfCalls(
          trace,
          call.step,
          own.map((one) => (one === made ? wanted : undefined)),
        )
      : undefined;
  return { call, step: call.step, offer: allowed(subject, offer) };
}

/** In the expected order among the changes that were made, and otherwise before the model's last turn. */
function placeOfMissing(trace: Trace, calls: readonly ExpectedCall[], at: number): number {
  const stepsOf = (some: readonly ExpectedCall[]): number[] =>
    some.flatMap(({ step, changes }) => (step !== undefined && changes ? step : []));
  const lastTurn = trace.finalAnswer
    ? trace.steps.length
    : trace.steps.findLastIndex((step) => step.isModels);
  let step = Math.max(
    Math.min(lastTurn, ...stepsOf(calls.slice(at + 1))),
    ...stepsOf(calls.slice(0, at)).map((earlier) => earlier + 1),
    0,
  );
  // A result that has a step of its own stays with its call.
  while (trace.steps[step]?.isModels === false) step++;
  return step;
}

function compare(subject: Subject, passing: Trace, alignment: ReturnType<typeof alignRuns>): Comparison {
  const { trace } = subject;
  const acting = new Set(actionsIn(passing).map(({ step }) => step));
  const rows = new Map<number, ComparedRow[]>();
  let firstDifference: number | undefined;
  let step = trace.steps.length;
  for (const [at, row] of [...alignment.rows.entries()].reverse()) {
    step = row.step ?? step;
    const isFirstDifference = at === alignment.firstDifference;
    if (isFirstDifference) firstDifference = step;
    const op = row.kind === "missing" ? "insert" : row.kind === "different" ? "replace" : undefined;
    const offer =
      op && acting.has(row.passingStep!)
        ? offerOfStep(trace, step, op, passing.steps[row.passingStep!]!)
        : undefined;
    rows.set(step, [
      { ...row, isFirstDifference, offer: allowed(subject, offer) },
      ...(rows.get(step) ?? []),
    ]);
  }
  return { passing, rows, firstDifference };
}

export function offersIn({ expected, comparison }: Diagnosis): Offer[] {
  return [...expected, ...[...(comparison?.rows.values() ?? [])].flat()].flatMap(({ offer }) => offer ?? []);
}

/** Tells whether a step makes an expected call or a passing run's. */
export function offeredTest(diagnosis: Diagnosis): (step: Step) => boolean {
  const offered = new Set(offersIn(diagnosis).flatMap(({ actions }) => actions));
  return (step) => actionsOf(step).some((action) => offered.has(action));
}
