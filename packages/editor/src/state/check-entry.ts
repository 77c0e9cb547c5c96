import {
  boxName,
  type Change,
  checkCall,
  checkEdit,
  checkRevisionCalls,
  type EditOptions,
  type Field,
  isBlank,
  Json,
  parseTyped,
  type Problem,
  problemOf,
  revise,
  type Revision,
  type Step,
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

export function checkEntry({ trace, options, fallbackTools }: Subject, entry: Entry): CheckedEntry {
  const { edit } = entry;
  const place = { traceId: trace.id, field: boxName(edit) };
  const checked: CheckedEntry = { ...entry };
  try {
    // The line and column should be those of the box, and not of the step that is made from the boxes.
    for (const box of entry.newStep?.boxes.filter(isUnfinished) ?? []) parseTyped(box.text);
    checked.change = checkEdit(trace, edit);
    // A call that its tool would refuse is one way to put an error in.
    const isRepair = options.intent !== "corrupt";
    const alone = isRepair && edit.op === "insert" ? checked.change && revise(trace, [edit]) : undefined;
    const refusal = alone?.ok && checkRevisionCalls(alone.revision, fallbackTools).problems[0];
    const fault = refusal || (checked.change?.op === "insert" && slipIn(checked.change.after, trace));
    if (fault) checked.problem = { ...place, ...fault };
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

/** The entries with what the tools say of each changed call, whose name and arguments may be two edits. */
export function withRefusals(
  { options, fallbackTools }: Subject,
  entries: readonly CheckedEntry[],
  revision: Revision,
): readonly CheckedEntry[] {
  const refusals = options.intent === "corrupt" ? [] : checkRevisionCalls(revision, fallbackTools).problems;
  return entries.map((entry) => {
    const refusal =
      entry.edit.op === "replace" && refusals.find(({ field }) => field === boxName(entry.edit));
    return refusal ? { ...entry, problem: { traceId: revision.original.id, ...refusal } } : entry;
  });
}

/** Two slips in a new step that make a valid trace, and would teach the wrong thing. */
function slipIn(step: Step, trace: Trace): Problem | undefined {
  const hasCalls = (): boolean => trace.steps.some(({ fields }) => fields.some(toolCallOf));
  for (const field of step.fields.filter(({ kind }) => kind === "action")) {
    const members = field.value.members();
    if (members.length > 0 && members.every(({ value }) => ['""', "{}"].includes(value.toString()))) {
      return { cause: "the call is not filled in.", remedy: "Give it a tool and arguments." };
    }
    const inText = field.encoding === "text" && Json.tryParse(field.text);
    if (inText && toolCallOf(field.withValue(inText)) && hasCalls()) {
      return { cause: "this call would be saved as plain text.", remedy: "Tick JSON above its box." };
    }
  }
  return undefined;
}

/** Why the tools would refuse a call as the trace records it. It is a hint of where to look. */
export function recordedFault(field: Field, tools: readonly Tool[]): Problem | undefined {
  const call = tools.length > 0 && toolCallOf(field);
  return call ? checkCall(call, tools) : undefined;
}
