import { boxName } from "../edit/edit.js";
import type { Revision } from "../edit/revise.js";
import type { Json } from "../json/json.js";
import type { Problem } from "../problem.js";
import { checkCall } from "./check-call.js";
import { toolCallOf } from "./tool-call.js";
import { readTools, type Tool } from "./tool-list.js";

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
  for (const { step, index, inserted, changed } of steps) {
    for (const field of inserted ? step.fields : changed) {
      if (field.kind !== "action" || field.encoding !== "json") continue;
      const call = toolCallOf(field);
      const before = inserted ? undefined : original.steps[index]!.field(field.name);
      const place = {
        field: boxName(inserted ? { op: "insert", step: index } : { step: index, field: field.name }),
      };
      if (!call) {
        if (!before || !toolCallOf(before)) continue;
        problems.push({
          ...place,
          cause: "the action was a tool call and no longer is one.",
          remedy: "Keep its tool's name and its arguments under their keys.",
        });
        continue;
      }
      tools ??= [readTools(original.tools), readTools(fallback)].find((list) => list.length > 0) ?? [];
      if (tools.length === 0) unchecked++;
      // Even without a list, arguments have to be an object.
      const anyArguments = { name: call.name, description: undefined, parameters: undefined };
      const problem = checkCall(call, tools.length > 0 ? tools : [anyArguments]);
      if (problem) problems.push({ ...place, ...problem });
    }
  }
  return { problems, unchecked };
}
