import type { Trace } from "../trace/trace.js";
import { actionsByStep } from "./actions.js";
import { changeTest, type DiagnosisOptions } from "./changes.js";
import { actionKey } from "./compare-actions.js";
import { type NewValue, newValuesIn, SeenWords } from "./new-values.js";

/** What an outline shows of a step. */
export interface StepMarks {
  /** Its tools or commands. A message has none. */
  names: string[];
  /** It seems to have changed something. This is a hint for people, and says nothing about what is safe to run. */
  changes: boolean;
  failed: boolean;
  /** The first earlier step that made the same call and got the same result. */
  repeats: number | undefined;
  newValues: NewValue[];
}

/** The marks of each step. */
export function stepMarks(trace: Trace, options: DiagnosisOptions = {}): StepMarks[] {
  const changes = changeTest(trace, options);
  const seen = new SeenWords(trace, options.tools);
  const firstMade = new Map<string, number>();
  return actionsByStep(trace).map((actions, index) => {
    const newValues = actions.flatMap((action) => newValuesIn(action, seen));
    seen.addStep(trace.steps[index]!);
    const firstSteps = actions.map((action) => {
      const key = JSON.stringify([actionKey(action), ...action.results.map(({ text }) => text)]);
      if (!firstMade.has(key)) firstMade.set(key, index);
      return firstMade.get(key)!;
    });
    return {
      names: actions.map(({ name }) => name),
      changes: actions.some((action) => !action.failed && changes(action)),
      failed: actions.some(({ failed }) => failed),
      repeats: firstSteps.find((first) => first < index),
      newValues,
    };
  });
}
