import { hasFailed } from "../tools/failed-call.js";
import { stepCalls } from "../tools/step-calls.js";
import type { ToolCall } from "../tools/tool-call.js";
import type { Field } from "../trace/field.js";
import type { Step } from "../trace/step.js";
import type { Trace } from "../trace/trace.js";
import { type UserStop, userStopIn } from "./user-stops.js";

/** A structured call or a text command, with what it gave. A message to the user is none. */
export interface Action {
  step: number;
  /** The field that spells it, or the first of several. */
  field: Field;
  /** The tool, or the first word of a text command. */
  name: string;
  /** Undefined for a text command. */
  call: ToolCall | undefined;
  /** The command without the prose around it, or a call's arguments as JSON. */
  text: string;
  results: Field[];
  /** It gave an error, or the user stopped it. */
  failed: boolean;
  stopped: UserStop | undefined;
}

/** A result and the step that holds it. Some logs give a result a step of its own. */
interface Result {
  field: Field;
  holder: Step;
}

/** SWE-agent's editor undoes such an edit, and its log gives no status. */
const REFUSED_EDIT = /^Your proposed edit has introduced new syntax error/;

const cache = new WeakMap<Trace, readonly Action[]>();

/** Every action of a trace, in order. */
export function actionsIn(trace: Trace): readonly Action[] {
  let actions = cache.get(trace);
  if (!actions) cache.set(trace, (actions = readActions(trace)));
  return actions;
}

/** The actions of each step. */
export function actionsByStep(trace: Trace): Action[][] {
  const steps = trace.steps.map((): Action[] => []);
  for (const action of actionsIn(trace)) steps[action.step]!.push(action);
  return steps;
}

function readActions(trace: Trace): Action[] {
  const actions: Action[] = [];
  // In a chat, a text that nothing answered is a message, unless the text before it was a command.
  let textIsCommand = trace.format.turnText === undefined;
  trace.steps.forEach((step, index) => {
    if (!step.isModels) return;
    const answers = answersTo(trace, index);
    const results = answers.filter(({ field }) => field.author === "environment");
    const outcome = (own: Result[]): Pick<Action, "step" | "results" | "failed" | "stopped"> => {
      const texts = own.map(({ field }) => (field.value.type === "string" ? field.text : ""));
      const stopped = texts.map(userStopIn).find(Boolean);
      const failed =
        stopped !== undefined ||
        own.some(({ field, holder }, at) => hasFailed(field, holder, trace) || REFUSED_EDIT.test(texts[at]!));
      return { step: index, results: own.map(({ field }) => field), failed, stopped };
    };
    const calls = stepCalls(step);
    const byCall = resultsByCall(results, calls.length);
    calls.forEach(({ call, fields }, position) => {
      const text = call.arguments.toString();
      actions.push({ ...outcome(byCall[position]!), field: fields[0]!, name: call.name, call, text });
    });
    const fields = step.fields.filter(({ kind, text }) => kind === "action" && text.trim() !== "");
    if (calls.length > 0 || fields.length === 0) return;
    if (answers.length > 0) textIsCommand = results.length > 0;
    if (!textIsCommand) return;
    const text = commandIn(fields.map((field) => field.text).join(" "));
    const name = /[\p{L}\p{N}_./-]+/u.exec(text)?.[0] ?? "";
    actions.push({ ...outcome(results), field: fields[0]!, name, call: undefined, text });
  });
  return actions;
}

function answersTo({ steps }: Trace, index: number): Result[] {
  const holders = [steps[index]!];
  for (let next = index + 1; steps[next]?.isModels === false; next++) holders.push(steps[next]!);
  return holders.flatMap((holder) => holder.observations.map((field) => ({ field, holder })));
}

function resultsByCall(results: Result[], calls: number): Result[][] {
  const byCall = Array.from({ length: calls }, (): Result[] => []);
  results.forEach((result, at) => {
    // Where the log links no result to its call, they stand in the order of the calls.
    byCall[result.field.call?.position ?? Math.min(at, calls - 1)]?.push(result);
  });
  return byCall;
}

/** Agents such as mini-swe-agent write their reasoning, and then the command in a code fence. */
function commandIn(text: string): string {
  const parts = text.split(/^```.*$/m);
  const isFenced = parts.length >= 3 && parts.length % 2 === 1;
  return (isFenced ? parts.at(-2)! : text).trim();
}

/** The command that an action runs: its text, or the argument of a tool such as `bash`. */
export function commandOf({ call, text }: Pick<Action, "call" | "text">): string | undefined {
  if (!call) return text;
  const given = call.arguments.get("command") ?? call.arguments.get("cmd");
  if (given?.type !== "array") return given?.string;
  const words = given.items().map((word) => word.string ?? "");
  // As in ["bash", "-lc", "ls"].
  return words.length === 3 && /^-l?c$/.test(words[1]!) ? words[2] : words.join(" ");
}
