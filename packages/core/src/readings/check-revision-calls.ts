import { boxName, submittedTexts } from "../edit/edit.js";
import type { RevisedStep, Revision } from "../edit/revision.js";
import { makesCalls, spellsCall } from "../edit/turn-kind.js";
import type { Json } from "../json/json.js";
import type { Problem } from "../problem.js";
import { checkCall } from "../tools/check-call.js";
import { type StepCall, stepCalls } from "../tools/step-calls.js";
import { readTools, type Tool } from "../tools/tool-list.js";
import type { Field } from "../trace/field.js";
import type { Trace } from "../trace/trace.js";

/**
 * Checks each call that an annotator wrote or changed against the trace's tool list, or else `fallback`.
 * `unchecked` counts the calls for which there is neither.
 */
export function checkRevisionCalls(
  { original, steps }: Revision,
  fallback?: Json,
): { problems: Problem[]; unchecked: number } {
  const problems: Problem[] = [];
  let unchecked = 0;
  let tools: Tool[] | undefined;
  for (const { step, index, inserted, changes, changed } of steps.filter(isWritten)) {
    const written = inserted ? step.fields : changed;
    const report = ({ name }: Field, problem: Problem): void => {
      if (!inserted) problems.push({ field: boxName({ step: index, field: name }), ...problem });
      else {
        const { edit } = changes[0]!;
        problems.push({ field: boxName(edit), ...problem, submitted: submittedTexts([edit]) });
      }
    };
    const calls = stepCalls(step);
    for (const field of inserted ? step.fields : []) {
      const mistake = mistakeIn(field, original);
      if (mistake) report(field, mistake);
    }
    for (const field of changed) {
      if (field.encoding !== "json" || spells(field, calls)) continue;
      if (spells(field, stepCalls(original.steps[index]!))) report(field, NO_CALL);
    }
    for (const { call, fields } of calls) {
      const edited = fields.filter((field) => written.includes(field));
      if (edited.length === 0) continue;
      tools ??= [readTools(original.tools), readTools(fallback)].find((list) => list.length > 0) ?? [];
      if (tools.length === 0) unchecked++;
      const problem = checkCall(call, tools);
      // Where the name and the arguments are two fields, the name is at fault only if no tool has it.
      const isKnown = tools.length === 0 || tools.some(({ name }) => name === call.name);
      if (problem) report(edited.at(isKnown ? -1 : 0)!, problem);
    }
  }
  return { problems, unchecked };
}

const isWritten = ({ inserted, changed }: RevisedStep): boolean => inserted || changed.length > 0;

/** Finds two mistakes in an inserted step that leave the trace valid, but would teach the wrong thing. */
function mistakeIn({ kind, value }: Field, trace: Trace): Problem | undefined {
  if (kind !== "action") return undefined;
  const members = value.members();
  if (members.length > 0 && members.every((member) => ['""', "{}"].includes(member.value.toString())))
    return { cause: "the call is not filled in.", remedy: "Give it a tool and arguments." };
  if (!spellsCall(value.string ?? "") || !makesCalls(trace)) return undefined;
  return {
    cause: "this call would be saved as plain text.",
    remedy: "Give the action as JSON, not as a string. In the editor, tick JSON above its box.",
  };
}

const NO_CALL = {
  cause: "the action was a tool call and no longer is one.",
  remedy: "Keep its tool's name and its arguments under their keys.",
};

function spells({ name }: Field, calls: readonly StepCall[]): boolean {
  return calls.some(({ fields }) => fields.some((field) => field.name === name));
}
