import {
  boxName,
  type Change,
  checkCall,
  checkEdit,
  type EditOptions,
  type Field,
  isBlank,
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
  tools: readonly Tool[];
}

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

export function checkEntry({ trace, options, tools }: Subject, entry: Entry): CheckedEntry {
  const { edit } = entry;
  const place = { traceId: trace.id, field: boxName(edit) };
  const checked: CheckedEntry = { ...entry };
  try {
    // The line and column should be those of the box, and not of the step that is made from the boxes.
    for (const box of entry.newStep?.boxes.filter(isUnfinished) ?? []) parseTyped(box.text);
    checked.change = checkEdit(trace, edit);
    const refusal = checked.change && refusedCall(checked.change, tools);
    if (refusal) checked.problem = { ...place, ...refusal };
  } catch (error) {
    checked.problem = problemOf(error, place);
  }
  if (options.requireReasonOnEdit && isEdit(checked) && isBlank(edit.reason ?? "")) {
    checked.missingReason = {
      ...place,
      field: `reason_${place.field}`,
      cause: "this edit has no reason.",
      remedy: "Say why you made it.",
    };
  }
  return checked;
}

function refusedCall(change: Change, tools: readonly Tool[]): Problem | undefined {
  if (change.op === "insert")
    return change.after.fields.map((field) => callProblem(field, tools)).find(Boolean);
  if (change.op !== "replace" || isBlank(change.after.text)) return undefined;
  if (toolCallOf(change.before) && !toolCallOf(change.after)) {
    return { cause: "this is no longer a tool call.", remedy: "Keep the tool's name and its arguments." };
  }
  return callProblem(change.after, tools);
}

/** Without a list of tools there is nothing to check a call against. */
export function callProblem(field: Field, tools: readonly Tool[]): Problem | undefined {
  const call = tools.length > 0 && toolCallOf(field);
  return call ? checkCall(call, tools) : undefined;
}
