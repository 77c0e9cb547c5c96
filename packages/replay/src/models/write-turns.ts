import {
  checkCall,
  type Edit,
  isBlank,
  Json,
  patchJson,
  type RevisedStep,
  type Revision,
  stepCalls,
  type Tool,
  type Trace,
} from "@tracemend/core";
import type { EditsAndMarks } from "../episodes/write-results.js";
import type { ModelTurn } from "./model-answer.js";

/** The user's next message, and who wrote it. */
export interface UserReply {
  text: string;
  writer: "environment" | "person";
}

/**
 * How the common chat templates open a call. A server leaves it in the text if it has no parser for it, or if the
 * call does not parse, and it would then be learned as a message to the user.
 */
const CALL_MARKUP =
  /^\s*(<(\w+:)?tool_call>|\[TOOL_CALLS\]|<function=|<\|(python_tag|tool_calls?(_section)?(_begin)?)\|?>)|<｜tool▁call/m;

/** Why no tool would take one of a turn's calls; undefined if all can run. */
export function faultInCalls({ text: said, calls }: ModelTurn, tools: readonly Tool[]): string | undefined {
  if (CALL_MARKUP.test(said))
    return "a call stands in the turn's text. Either it is malformed, or the server has no parser for this model's calls.";
  for (const { name, arguments: text } of calls) {
    const given = Json.tryParse(text);
    if (!given) return `the arguments of ${JSON.stringify(name)} are not JSON.`;
    const problem =
      name === "" ? { cause: "a call names no tool." } : checkCall({ name, arguments: given }, tools);
    if (problem) return problem.cause;
  }
  return undefined;
}

/** The correction with a model's turn at its end: its calls as a step, or its message as the final answer. */
export function withTurn(value: EditsAndMarks, trace: Trace, turn: ModelTurn): EditsAndMarks {
  if (turn.calls.length === 0) return withAnswer(value, trace, { text: turn.text, writer: "model" });
  const calls = turn.calls.map(({ name, arguments: text }, at) => [
    at === 0 ? (trace.keys.stepTextKey ?? "action") : `action${at + 1}`,
    { name, arguments: Json.parse(text) },
  ]);
  const said = Object.entries({ reasoning: turn.reasoning, thought: turn.text }).filter(
    ([, text]) => !isBlank(text),
  );
  const text = Json.from(Object.fromEntries([...said, ...calls])).toString();
  return {
    ...value,
    edits: [...value.edits, { op: "insert", step: trace.steps.length, text, writer: "model" }],
  };
}

/** The correction in which the user replies to its new final answer, which thereby becomes a step. */
export function withReplyToAnswer(value: EditsAndMarks, trace: Trace, reply: UserReply): EditsAndMarks {
  const answer = value.edits.find(({ step }) => step === null) as Edit & { op: "replace" };
  const { writer, accepted, reason, criterion, confidence } = answer;
  const said = Json.from({ writer, accepted, reason, criterion, confidence }).toJSON() as object;
  const text = Json.from({ action: answer.text, observation: reply.text }).toString();
  const insert: Edit = { op: "insert", step: trace.steps.length, text, resultWriter: reply.writer, ...said };
  return withAnswer({ ...value, edits: [...value.edits, insert] }, trace, {
    text: "",
    ...(writer && { writer }),
  });
}

/** The run's last step, if it is a message whose reply is missing or was written for other words. */
export function unansweredMessage({ steps, finalAnswer }: Revision): RevisedStep | undefined {
  const last = steps.at(-1);
  if (finalAnswer || !last || last.isResult || stepCalls(last.step).length > 0) return undefined;
  if (!last.step.fields.some(({ kind }) => kind === "action")) return undefined;
  return last.stale.length > 0 || last.step.observations.length === 0 ? last : undefined;
}

/** The correction in which the user replies to an `unansweredMessage`. */
export function withReplyToStep(
  value: EditsAndMarks,
  trace: Trace,
  message: RevisedStep,
  reply: UserReply,
): EditsAndMarks {
  const own = message.changes[0]?.edit;
  if (own?.op === "insert") {
    const given = Json.parse(own.text);
    const step = given.type === "string" ? Json.from({ action: given }) : given;
    const text = patchJson(step, [
      { op: "set", path: ["observation"], value: Json.from(reply.text) },
    ]).toString();
    return {
      ...value,
      edits: value.edits.map((edit) => (edit === own ? { ...own, text, resultWriter: reply.writer } : edit)),
    };
  }
  const { index } = message;
  const recorded = trace.steps[index]!.observations;
  const names = recorded.length > 0 ? recorded.map(({ name }) => name) : ["observation"];
  const edits = value.edits.filter(
    (edit) => !(edit.op === "replace" && edit.step === index && names.includes(edit.field)),
  );
  const confirmed = [...value.confirmed];
  for (const [at, field] of names.entries()) {
    const [original, text] = [recorded[at]?.text ?? "", at === 0 ? reply.text : ""];
    const writer = reply.writer === "environment" ? { writer: reply.writer } : {};
    if (text === original && reply.writer === "person") confirmed.push({ step: index, field });
    else edits.push({ op: "replace", step: index, field, original, text, ...writer });
  }
  return { ...value, edits, confirmed };
}

function withAnswer(
  value: EditsAndMarks,
  trace: Trace,
  answer: { text: string; writer?: "model" | "environment" },
): EditsAndMarks {
  const original = trace.finalAnswer?.text ?? "";
  const edit: Edit = { op: "replace", step: null, field: "final_answer", original, ...answer };
  return { ...value, edits: [...value.edits.filter(({ step }) => step !== null), edit] };
}
