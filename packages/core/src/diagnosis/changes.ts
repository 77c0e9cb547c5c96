import type { Json } from "../json/json.js";
import { readTools, type Tool } from "../tools/tool-list.js";
import type { Trace } from "../trace/trace.js";
import { type Action, actionsIn, commandOf } from "./actions.js";
import { commandChanges } from "./commands.js";
import { descriptionChanges, verbChanges, wordsOf } from "./verbs.js";

export interface DiagnosisOptions {
  /** A tool list, beside the trace's own. */
  tools?: Json | undefined;
}

export type ChangeTest = (action: Pick<Action, "call" | "text">) => boolean;

/** Arguments in which a tool that does many things is told which. */
const OPERATION_KEYS = ["action", "operation", "method", "sql"];

/**
 * A test of whether an action is meant to change something. A tool's `readOnlyHint` settles it. Otherwise it is a
 * guess from verbs, made to draw a person's eye. It must never decide whether a call is safe to run.
 */
export function changeTest(trace: Trace, { tools }: DiagnosisOptions): ChangeTest {
  const byName = new Map<string, Tool>();
  // Providers' formats have no place for annotations, so a trace's own list often lacks those of a given one.
  for (const tool of [...readTools(trace.tools), ...readTools(tools)])
    if (!byName.has(tool.name) || tool.isReadOnly !== undefined) byName.set(tool.name, tool);
  return (action) => {
    const { call } = action;
    const tool = call && byName.get(call.name);
    if (tool?.isReadOnly !== undefined) return !tool.isReadOnly;
    const command = commandOf(action);
    if (!call || command !== undefined) return commandChanges(command!);
    const operation = OPERATION_KEYS.map((key) => call.arguments.get(key)?.string).find(Boolean);
    return (
      verbChanges(wordsOf(operation?.slice(0, 40) ?? "").slice(0, 1)) ??
      // The name of an MCP server stands before that of its tool, as in `mcp__store__get_item`.
      verbChanges(wordsOf(call.name.split("__").at(-1)!)) ??
      descriptionChanges(tool?.description ?? "") ??
      false
    );
  };
}

/** The actions that were meant to change something and did not fail. */
export function changesIn(trace: Trace, options: DiagnosisOptions): Action[] {
  const changes = changeTest(trace, options);
  return actionsIn(trace).filter((action) => !action.failed && changes(action));
}
