import {
  type Edit,
  fieldAt,
  isBlank,
  Json,
  prettyJson,
  stepCalls,
  type ToolCall,
  toolCallOf,
  type Trace,
} from "@tracemend/core";
import { callEdits, replacement } from "../call-edits.js";

/** Why a model's text is no fix. */
export type AnswerFault = "no_fault" | "not_json" | "no_such_step" | "no_action";

const LONGEST_REASON = 400;

/** The edits in a model's answer. They are not yet checked against the trace's tools and format. */
export function readAnswer(text: string, trace: Trace): { edits: Edit[]; reason: string } | AnswerFault {
  // Models put JSON in a code fence, or say something before it.
  const answer = Json.tryParse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
  const given = answer?.get("step");
  if (!answer || !given) return "not_json";
  if (!given.present) return "no_fault";
  const fix = answer.get("fix")?.string ?? "replace";
  const number = /^\d+$/.test(given.id ?? "") ? Number(given.id) : undefined;
  const step = given.string === "final_answer" ? null : number;
  if (step === undefined || (step ?? 0) > trace.steps.length) return "no_such_step";
  const isStep = step === null ? fix !== "delete" : fix === "insert" || trace.steps[step]?.isModels;
  if (!isStep) return "no_such_step";

  const edits = editsOf(fix, step, answer, trace);
  if (!edits) return "no_action";
  const said = answer.get("reason")?.string?.replace(/\s+/g, " ").trim();
  const reason = said && said.length <= LONGEST_REASON ? said : "The model gave no short reason.";
  return { edits: edits.map((edit) => ({ ...edit, reason })), reason };
}

function editsOf(fix: string, step: number | null, answer: Json, trace: Trace): Edit[] | undefined {
  if (fix === "delete") return [{ op: "delete", step: step! }];
  const action = actionIn(answer);
  if (action === undefined) return undefined;
  if (fix === "insert") {
    const text = Json.from({ [trace.keys.stepTextKey ?? "action"]: action }).toString();
    return [{ op: "insert", step: step ?? trace.steps.length, text }];
  }
  if (fix !== "replace") return undefined;
  const text = typeof action === "string" ? action : prettyJson(Json.from(action));
  if (step === null) return [replacement(null, fieldAt(trace, null, "final_answer"), text)];

  const recorded = trace.steps[step]!;
  const calls = stepCalls(recorded).map(({ call }) => call);
  if (calls.length > 0 && typeof action !== "string") {
    const position = calls.length === 1 ? 0 : Number(answer.get("position")?.id);
    return calls[position] && callEdits(recorded, step, calls.with(position, action));
  }
  const [field, another] = recorded.fields.filter(({ kind }) => kind === "action");
  return field && !another ? [replacement(step, field, text)] : undefined;
}

/** The call or the text. With both, the text only announces the call. */
function actionIn(answer: Json): ToolCall | string | undefined {
  const [value, text] = [answer.get("call")?.present, answer.get("text")?.string];
  if (value) return toolCallOf({ name: "action", kind: "action", value });
  return text === undefined || isBlank(text) ? undefined : text;
}
