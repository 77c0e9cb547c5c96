import { knownRun } from "../trace/run-of.js";
import type { Trace } from "../trace/trace.js";
import { type Action, actionsIn } from "./actions.js";
import { alignRuns, closestRun } from "./align-runs.js";
import { changesIn, changeTest, type DiagnosisOptions } from "./changes.js";
import { argumentDifferences, describeDifferences, nearest, notAmong, shortened } from "./compare-actions.js";
import { expectations } from "./expectations.js";
import { stepMarks } from "./step-marks.js";

export type FaultKind =
  | "unwanted_change"
  | "missing_change"
  | "wrong_answer"
  | "new_value"
  | "first_change"
  | "stopped_by_user"
  | "failed_call"
  | "repeat"
  | "no_change";

export interface Fault {
  /** The number of steps stands for the final answer. Where something is missing, it is the step to write it at. */
  step: number;
  kind: FaultKind;
  /** The evidence, for people. It quotes the trace. */
  reason: string;
}

export interface FaultOptions extends DiagnosisOptions {
  /** Runs of the same task that passed. */
  passing?: readonly Trace[] | undefined;
  /** Read the calls and answers that the log expects. The reason then gives them away. */
  useExpected?: boolean | undefined;
}

/** The step at which to start reading a run. Undefined if the run passed, or if nothing stands out. */
export function likeliestFault(trace: Trace, options: FaultOptions = {}): Fault | undefined {
  const { passed } = knownRun(trace);
  if (passed || lastTurn(trace) < 0) return undefined;
  return (
    (options.useExpected ? againstExpected(trace, options) : undefined) ??
    againstPassing(trace, options) ??
    onItsOwn(trace, options, passed === false)
  );
}

function lastTurn({ steps, finalAnswer }: Trace): number {
  return finalAnswer ? steps.length : steps.findLastIndex((step) => step.isModels);
}

function againstExpected(trace: Trace, options: FaultOptions): Fault | undefined {
  const { calls = [], unexpected, answers } = expectations(trace, options);
  const unmet = calls.filter(({ changes, status }) => changes && status !== "made");
  const [unwanted] = [
    ...unexpected.map(({ step, name }) => ({ step, reason: `No call to ${name} like this is expected.` })),
    ...unmet
      .filter(({ status }) => status === "differs")
      .map(({ step, name, differences }) => ({
        step: step!,
        reason: `This is not the expected call to ${name}: ${describeDifferences(differences)}.`,
      })),
  ].sort((a, b) => a.step - b.step);
  if (unwanted) {
    const lacked = unmet.find(({ status }) => status === "missing");
    const more = lacked ? ` The expected call to ${lacked.name} was never made.` : "";
    return { step: unwanted.step, kind: "unwanted_change", reason: unwanted.reason + more };
  }
  if (unmet[0]) {
    const { step = lastTurn(trace), name, status } = unmet[0];
    const reason = `The expected call to ${name} ${status === "failed" ? "failed here" : "was never made"}.`;
    return { step, kind: "missing_change", reason };
  }
  const unsaid = answers.find(({ said }) => !said);
  const reason = unsaid && `The model never says the expected "${shortened(unsaid.text)}".`;
  return reason ? { step: lastTurn(trace), kind: "wrong_answer", reason } : undefined;
}

function againstPassing(trace: Trace, options: FaultOptions): Fault | undefined {
  const { passing = [] } = options;
  const closest = closestRun(trace, passing, options);
  if (!closest) return undefined;
  const own = changesIn(trace, options);
  const theirs = passing.map((other) => changesIn(other, options));
  const missing = notAmong(changesIn(closest, options), own);

  const extras = theirs.map((changes) => new Set(notAmong(own, changes)));
  const unwanted = own.find((action) => extras.every((extra) => extra.has(action)));
  if (unwanted)
    return { step: unwanted.step, kind: "unwanted_change", reason: whyUnwanted(unwanted, missing) };
  if (missing[0]) return missingChange(trace, closest, missing[0], options);
  const reason = "It changed what a passing run changed, so the fault may be in what it said.";
  return { step: lastTurn(trace), kind: "wrong_answer", reason };
}

function whyUnwanted(action: Action, missing: Action[]): string {
  const counterpart = nearest(
    missing.filter(({ name }) => name === action.name),
    (other) => argumentDifferences(action, other),
  );
  if (counterpart?.differences.length)
    return `No passing run made this call to ${action.name}: ${describeDifferences(counterpart.differences)}.`;
  const instead = missing[0] ? ` One calls ${missing[0].name}, which this run lacks.` : "";
  return `No passing run made this call to ${action.name}.${instead}`;
}

/** Points at a failed try at the change, or else at the turn that stands where the passing run made it. */
function missingChange(trace: Trace, passing: Trace, change: Action, options: FaultOptions): Fault {
  const kind = "missing_change";
  const tried = actionsIn(trace).find(({ name, failed }) => failed && name === change.name);
  if (tried) {
    const differences = argumentDifferences(tried, change);
    const how = differences.length > 0 ? `: ${describeDifferences(differences)}` : "";
    return {
      step: tried.step,
      kind,
      reason: `This call to ${tried.name} failed, and went through in a passing run${how}.`,
    };
  }
  const { rows } = alignRuns(trace, passing, options);
  const from = rows.findIndex(({ passingStep }) => passingStep === change.step);
  const step = rows.slice(from).find((row) => row.step !== undefined)?.step ?? lastTurn(trace);
  const call = change.call ? `${change.name} ${shortened(change.text)}` : shortened(change.text);
  return { step, kind, reason: `About here a passing run makes a change that this run lacks: ${call}` };
}

/** A run that is known to have failed has a fault somewhere. Any other is suspected only on some evidence. */
function onItsOwn(trace: Trace, options: FaultOptions, hasFailed: boolean): Fault | undefined {
  const stopped = actionsIn(trace).find((action) => action.stopped);
  if (stopped) {
    const reason = `The user ${stopped.stopped} the call to ${stopped.name}.`;
    return { step: stopped.step, kind: "stopped_by_user", reason };
  }
  const marks = stepMarks(trace, options);
  const [change] = changesIn(trace, options);
  const madeUp = (step: number): Fault | undefined => {
    const value = marks[step]?.newValues[0]?.value;
    if (value === undefined) return undefined;
    return { step, kind: "new_value", reason: `It uses ${shortened(value)}, which stands nowhere earlier.` };
  };
  if (hasFailed && change) {
    const reason = `The call to ${change.name} is the first that changes something.`;
    return madeUp(change.step) ?? { step: change.step, kind: "first_change", reason };
  }
  const failure = lastingFailure(trace, options);
  if (failure) {
    const reason = `The call to ${failure.name} failed, and no later one went through.`;
    return { step: failure.step, kind: "failed_call", reason };
  }
  const repeat = marks.findIndex(
    ({ repeats, failed }, at) => repeats !== undefined && (failed || repeats === at - 1),
  );
  const found =
    madeUp(marks.findIndex(({ newValues }) => newValues.length > 0)) ??
    (repeat < 0
      ? undefined
      : { step: repeat, kind: "repeat" as const, reason: "It repeats a call and gets the same result." });
  if (found || !hasFailed) return found;
  const reason = "The run ends here and has changed nothing, so a change may be missing or the answer wrong.";
  return { step: lastTurn(trace), kind: "no_change", reason };
}

/** The first failed call after which its tool never worked. One that was meant to change something comes first. */
function lastingFailure(trace: Trace, options: FaultOptions): Action | undefined {
  const actions = actionsIn(trace);
  const lastSuccess = new Map(actions.filter(({ failed }) => !failed).map(({ name, step }) => [name, step]));
  const lasting = actions.filter(({ failed, name, step }) => failed && (lastSuccess.get(name) ?? -1) < step);
  return lasting.find(changeTest(trace, options)) ?? lasting[0];
}
