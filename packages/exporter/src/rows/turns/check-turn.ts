import {
  boxName,
  checkCall,
  InputError,
  type Problem,
  type Step,
  type Tool,
  type ToolCall,
  toolCallOf,
} from "@tracemend/core";
import type { RevisedTurn } from "./revised-turns.js";
import { stepCalls } from "./step-calls.js";

/**
 * What is wrong with a call that the annotator left as it was in a turn, which must then not be learned.
 * A faulty call that the annotator wrote throws an `InputError`.
 */
export function faultOf({ steps }: RevisedTurn, tools: readonly Tool[]): Problem | undefined {
  let fault: Problem | undefined;
  for (const { step, index, inserted, changed } of steps) {
    for (const { call, fields } of stepCalls(step)) {
      const edited = inserted ? fields[0] : fields.find((field) => changed.includes(field));
      // `checkRevisionCalls` has passed each edited call that is a field of its own.
      if (edited && fields.length === 1 && toolCallOf(edited)) continue;
      const problem = faultInCall(call, tools);
      if (problem && edited) {
        const box = inserted ? { op: "insert" as const, step: index } : { step: index, field: edited.name };
        throw new InputError({ field: boxName(box), ...problem });
      }
      fault ??= problem;
    }
  }
  return fault;
}

/** What is wrong with a call in a step, whoever wrote it. */
export function faultInStep(step: Step, tools: readonly Tool[]): Problem | undefined {
  return stepCalls(step)
    .map(({ call }) => faultInCall(call, tools))
    .find(Boolean);
}

export function faultInCall(call: ToolCall, tools: readonly Tool[]): Problem | undefined {
  const anyArguments = { name: call.name, description: undefined, parameters: undefined };
  return checkCall(call, tools.length > 0 ? tools : [anyArguments]);
}
