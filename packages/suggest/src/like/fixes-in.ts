import {
  type Action,
  type Correction,
  currentReport,
  isFixEdit,
  type Json,
  revise,
  type Revision,
  stepCalls,
  type ToolCall,
  traceKey,
} from "@tracemend/core";
import { sameCall } from "../call-edits.js";
import { callFixes } from "./call-fixes.js";
import { filterFor, type Fix, fixId, type FixParts } from "./fix.js";
import { Run } from "./run.js";
import { faultTest } from "./same-fault.js";
import { textFixes } from "./text-fixes.js";

export interface LikeOptions {
  /** The tool list for traces that have none. */
  tools?: Json | undefined;
}

/**
 * What a person's correction changed, as fixes that can be tried on other traces. There are none in a corruption,
 * in a repair that the verifier failed, or in edits that do not fit their trace.
 */
export function fixesIn(
  { trace, edits, intent, replay }: Pick<Correction, "trace" | "edits" | "intent" | "replay">,
  { tools }: LikeOptions = {},
): Fix[] {
  const outcome = revise(trace, edits);
  if (!outcome.ok || intent === "corrupt") return [];
  const { revision } = outcome;
  if (currentReport(replay, revision)?.verdict?.passed === false) return [];
  const source = new Run(trace, tools);
  const from = traceKey(trace);
  const fixes = [...actionFixes(revision, source), ...wordingFixes(revision, source)];
  return [...new Map(fixes.map((fix) => [fix.id, { ...fix, from }])).values()];
}

function actionFixes(revision: Revision, source: Run): FixParts[] {
  const own = revision.changes.filter(({ edit }) => isFixEdit(edit));
  const edited = new Set(
    own.flatMap(({ op, edit }) => (op === "replace" || op === "delete" ? [edit.step] : [])),
  );
  const actions = source.actions.filter(({ step }) => edited.has(step));
  if (actions.length === 0) return [];
  const stillMade = revision.steps.flatMap(({ step }) => stepCalls(step).map(({ call }) => call));

  return actions.flatMap((action): FixParts | FixParts[] => {
    const { step, call: wrong } = action;
    // A call that was only moved, or deleted as a repeat, is not wrong in itself.
    if (wrong && stillMade.some((call) => sameCall(call, wrong))) return [];
    const now = revision.steps.find(({ index, inserted }) => index === step && !inserted);
    if (now && !now.changesKind) {
      const right = wrong && callInPlaceOf(action, source, stepCalls(now.step));
      return right ? callFixes({ source, action, wrong, right }) : [];
    }
    // Lookups behind the first edit mostly go because the run now takes another way.
    const isOnlyFirstEdit = own[0]!.edit.step === step && own[0]!.op !== "insert" && !now;
    const isAlone = source.actions.filter((other) => other.step === step).length === 1;
    return isAlone && (source.changes(action) || isOnlyFirstEdit) ? deletionFix(source, action) : [];
  });
}

function callInPlaceOf(
  action: Action,
  source: Run,
  now: readonly { call: ToolCall }[],
): ToolCall | undefined {
  const recorded = source.actions.filter(({ step }) => step === action.step);
  return recorded.length === now.length ? now[recorded.indexOf(action)]!.call : undefined;
}

function deletionFix(source: Run, action: Action): FixParts {
  const { name, call, text } = action;
  const isSameFault = faultTest(source, action);
  return {
    id: fixId("deletion", call ?? text, source.task),
    description: `Delete this ${call ? "call of" : "command,"} ${name}.`,
    filter: filterFor({ ...(call ? { tool: name } : { words: text }), skipsPassed: true }),
    mending: {
      kind: "deletion",
      tool: name,
      matches: (made, target) =>
        (call && made.call ? sameCall(call, made.call) : made.text === text) && isSameFault(made, target),
    },
  };
}

function wordingFixes({ changes, original, removed }: Revision, source: Run): FixParts[] {
  return changes.flatMap((change) => {
    if (change.op !== "replace" || change.changesKind || !isFixEdit(change.edit)) return [];
    const { before, after } = change;
    const step = change.edit.step ?? original.steps.length;
    const action = source.actions.find(({ field }) => field === before);
    if (before.author !== "model" || before.encoding !== "text" || action?.call) return [];
    if (removed.includes(step) || after.text.trim() === "") return [];
    return textFixes(before.text, after.text, source, { step, isCommand: action !== undefined });
  });
}
