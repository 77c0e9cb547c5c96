import type { Json } from "../json/json.js";
import { knownRun } from "../trace/run-of.js";
import type { Verdict } from "../trace/run.js";
import type { Trace } from "../trace/trace.js";
import { type Action, actionsByStep, actionsIn } from "./actions.js";
import { changeTest, type DiagnosisOptions } from "./changes.js";
import {
  actionKey,
  type ArgumentDifference,
  type Nearest,
  nearest,
  valueDifferences,
} from "./compare-actions.js";
import { type StatedCall, statedExpectations } from "./stated-expectations.js";

/** A call that the log expects, and what the run made of it. */
export interface ExpectedCall {
  name: string;
  arguments: Json;
  /** It seems to change something. Many harnesses score only such calls. */
  changes: boolean;
  /** `differs`: the tool was called with other arguments. `failed`: the nearest call to it gave an error. */
  status: "made" | "differs" | "failed" | "missing";
  /** The step of the call that it is matched with. */
  step: number | undefined;
  differences: ArgumentDifference[];
}

/** What the log knows about a run. It gives away the score and the answer. */
export interface Expectations extends Pick<Verdict, "passed" | "reward" | "ending" | "endingReason"> {
  /** What the user wanted, where the log states that apart from the prompt. */
  goal: string | undefined;
  /** What the model should have said. */
  answers: { text: string; said: boolean }[];
  /** Further conditions, with the harness's finding. */
  checks: { text: string; met: boolean | undefined }[];
  /** Undefined if the log says nothing about calls, and empty if it expects none. */
  calls: ExpectedCall[] | undefined;
  /** The changes that match no expected call. */
  unexpected: { step: number; name: string }[];
}

export function expectations(trace: Trace, options: DiagnosisOptions = {}): Expectations {
  const { passed, reward, ending, endingReason } = knownRun(trace);
  const { goal, calls, answers, checks } = statedExpectations(trace);
  const changes = changeTest(trace, options);
  const matched = calls ? matchCalls(calls, actionsIn(trace)) : [];
  const used = new Set(matched);
  const messages = answers.length > 0 ? messagesOf(trace) : "";
  return {
    goal,
    passed,
    reward,
    ending,
    endingReason,
    answers: answers.map(({ text, said }) => ({ text, said: said ?? says(messages, text) })),
    checks,
    calls: calls?.map((call, at): ExpectedCall => {
      const action = matched[at];
      const differences = action ? differencesFrom(call, action) : [];
      const made = differences.length > 0 ? "differs" : "made";
      return {
        name: call.name,
        arguments: call.arguments,
        changes: changes({ call, text: "" }),
        status: !action ? "missing" : action.failed ? "failed" : made,
        step: action?.step,
        differences,
      };
    }),
    unexpected: (calls ? actionsIn(trace) : [])
      .filter((action) => !used.has(action) && !action.failed && changes(action))
      .map(({ step, name }) => ({ step, name })),
  };
}

function differencesFrom(
  { arguments: wanted, compared }: StatedCall,
  { call }: Action,
): ArgumentDifference[] {
  if (!compared) return valueDifferences(call?.arguments, wanted);
  return compared.flatMap((key) => {
    const [mine, theirs] = [call?.arguments.get(key), wanted.get(key)];
    return mine || theirs ? valueDifferences(mine, theirs, key) : [];
  });
}

/** For each expected call, the action that stands for it. No action stands for two. */
function matchCalls(expected: StatedCall[], actions: readonly Action[]): (Action | undefined)[] {
  const exact = groupBy(
    actions.filter(({ failed }) => !failed),
    actionKey,
  );
  const matched = expected.map((call) => {
    const same = exact.get(actionKey({ call, text: "" }));
    const [first] = same ?? [];
    if (first) same!.delete(first);
    return first;
  });
  const used = new Set(matched);

  // A call that went through counts before one that failed. The nearest pairs are settled first, so that a call
  // for one order is not taken for a poor try at another.
  for (const failed of [false, true]) {
    const left = groupBy(
      actions.filter((action) => action.failed === failed && !used.has(action)),
      ({ name }) => name,
    );
    const nearestTo = (call: StatedCall): Nearest<Action> | undefined =>
      nearest(left.get(call.name) ?? [], (action) => differencesFrom(call, action));
    const open = expected.flatMap((call, at) =>
      matched[at] ? [] : { call, at, distance: nearestTo(call)?.differences.length ?? 0 },
    );
    for (const { call, at } of open.sort((a, b) => a.distance - b.distance)) {
      const action = (matched[at] = nearestTo(call)?.candidate);
      if (action) left.get(call.name)!.delete(action);
    }
  }
  return matched;
}

function groupBy(actions: Action[], keyOf: (action: Action) => string): Map<string, Set<Action>> {
  const groups = new Map<string, Set<Action>>();
  for (const action of actions) {
    const key = keyOf(action);
    groups.set(key, (groups.get(key) ?? new Set<Action>()).add(action));
  }
  return groups;
}

/** All that the model said to the user. */
function messagesOf(trace: Trace): string {
  const said = actionsByStep(trace).flatMap((actions, index) =>
    actions.length > 0 ? [] : trace.steps[index]!.fields.filter(({ kind }) => kind === "action"),
  );
  return [...said, trace.finalAnswer].map((field) => field?.text ?? "").join("\n");
}

/** Whether the answer stands in the text as whole words. A choice such as `A` must match in case too. */
function says(text: string, answer: string): boolean {
  const spaced = (given: string): string =>
    ` ${(answer.length > 1 ? given.toLowerCase() : given)
      .replace(/(?<=\d),(?=\d{3})/g, "")
      .replace(/[^\p{L}\p{N}]+/gu, " ")
      .trim()} `;
  return spaced(text).includes(spaced(answer));
}
