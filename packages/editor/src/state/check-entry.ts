import {
  boxName,
  type Change,
  checkCall,
  checkEdit,
  type EditOptions,
  type Field,
  isBlank,
  type Json,
  parseTyped,
  type Problem,
  problemOf,
  type Tool,
  toolCallOf,
  type Trace,
} from "@tracemend/core";
import type { Entry } from "./draft.js";
import { isUnfinished } from "./new-step.js";

/** All that stays the same while one trace is open. */
export interface Subject {
  trace: Trace;
  options: EditOptions;
  /** The list of tools for a trace that has none. */
  fallbackTools?: Json | undefined;
}

export const toolListOf = ({ trace, fallbackTools }: Subject): Json | undefined =>
  trace.tools?.size ? trace.tools : fallbackTools;

export interface CheckedEntry extends Entry {
  /** Undefined if the edit changes nothing, or does not fit the trace. */
  change?: Change | undefined;
  problem?: Problem | undefined;
  missingReason?: Problem | undefined;
}

/** Whether the entry belongs in the value: it changes something, or would if it were valid. */
export function isEdit({ change, problem }: CheckedEntry): boolean {
  return change !== undefined || problem !== undefined;
}

export function checkEntry({ trace, options }: Subject, entry: Entry): CheckedEntry {
  const { edit } = entry;
  const place = { traceId: trace.id, field: boxName(edit) };
  const checked: CheckedEntry = { ...entry };
  try {
    // The line and column should be those of the box, and not of the step that is made from the boxes.
    for (const box of entry.newStep?.boxes.filter(isUnfinished) ?? []) parseTyped(box.text);
    checked.change = checkEdit(trace, edit);
  } catch (error) {
    checked.problem = problemOf(error, place);
  }
  if (options.requireReasonOnEdit && isEdit(checked) && !edit.writer && isBlank(edit.reason ?? "")) {
    checked.missingReason = {
      ...place,
      field: `reason_${place.field}`,
      cause: "this edit has no reason.",
      remedy: "Say why you made it.",
    };
  }
  return checked;
}

/** Why the tools would refuse a call as the trace records it. It is a hint of where to look. */
export function recordedFault(field: Field, tools: readonly Tool[]): Problem | undefined {
  const call = tools.length > 0 && toolCallOf(field);
  return call ? checkCall(call, tools) : undefined;
}
