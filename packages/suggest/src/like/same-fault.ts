import type { Action } from "@tracemend/core";
import { valuesIn } from "./argument-changes.js";
import { isIdentifier, wordsIn } from "./particulars.js";
import type { Run } from "./run.js";

/**
 * A test of whether an action that equals this one is as wrong in its own run. One that does what the user asked,
 * such as cancelling their booking, may be wrong for one task and right for the next. It is wrong anywhere if it
 * fails there too, or if none of its values came from the run, as with `git push --force`.
 */
export function faultTest(source: Run, action: Action): (made: Action, target: Run) => boolean {
  const { task } = source;
  const { failed } = action;
  const values = action.call ? valuesIn(action.call.arguments) : wordsIn(action.text).filter(isIdentifier);
  const dependsOnTask = values.some((value) => source.wasTold(value, action.step));
  return (made, target) =>
    !target.hasPassed && (!dependsOnTask || target.task === task || (failed && made.failed));
}
