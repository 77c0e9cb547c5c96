import { Json } from "../json/json.js";
import { child, descend, itemsOf } from "../json/located.js";
import { InputError } from "../problem.js";
import type { Field } from "../trace/field.js";
import type { Run, ToolStatus } from "../trace/run.js";
import { knownCost } from "../trace/stated-run.js";
import { exitStatus } from "../trace/tool-status.js";
import type { Trace } from "../trace/trace.js";
import { responsesDialect } from "./dialects/openai-responses.js";
import type { LineLog } from "./line-log.js";
import { messageFormat } from "./message-format.js";
import { type ParsedMessage, type NewTurn, textPart, type Transcript } from "./messages/message.js";
import { addUnshown, readWrapped } from "./messages/wrapped.js";

/** Lines that are there for the interface or for resuming. What they tell the model is a `response_item` too. */
const NOTE =
  /^(session_meta|event_msg|turn_context|world_state|token_usage_record|security_risk_score|id_allocation|dynamic_tools_updated|\w+_metadata)$/;

const typeOf = (value: Json | undefined): string => value?.get("type")?.string ?? "other";

function isLine(line: Json): boolean {
  const type = typeOf(line);
  if (line.get("payload")) return type === "response_item" || NOTE.test(type);
  return type === "thread.started";
}

function read(record: Json): Transcript {
  if (typeOf(record.get(0)) === "thread.started") {
    throw new InputError({
      cause:
        "this is the output of `codex exec --json`, which has neither the prompt nor the model's own calls.",
      remedy: "Give the rollout file of that thread, from ~/.codex/sessions.",
    });
  }
  const list = { node: record, path: [] };
  const messages: ParsedMessage[] = [];
  const system = descend(list, 0, "payload", "base_instructions");
  const text = system && child(system, "text");
  if (system)
    messages.push({
      role: "system",
      parts: text ? [textPart("text", text.node, text.path)] : [],
      item: system,
    });
  for (const line of itemsOf(list)) {
    const [type, payload] = [typeOf(line.node), child(line, "payload")];
    const kind = typeOf(payload?.node);
    if (type === "response_item" && payload) {
      // Codex keeps its snapshots of the working tree among the items, and sends them to no model.
      if (kind !== "ghost_snapshot") readWrapped(line, payload, messages, responsesDialect.read);
    } else if (kind === "thread_rolled_back") addUnshown(messages, kind, line);
    else if (!NOTE.test(type) || payload?.node.get("role")) addUnshown(messages, type, line);
  }
  const timestamp = record.dig(0, "timestamp");
  const render = (turn: NewTurn): unknown[] =>
    responsesDialect
      .render(turn)
      .map((item) => ({ timestamp, type: "response_item", payload: inFull(item) }));
  const metadata = [...responsesDialect.metadata, "internal_chat_message_metadata_passthrough"];
  const envelope = descend(list, 0, "payload");
  const envelopeKeys = ["cwd", "runtime_workspace_roots", "git", "originator"];
  return { messages, list, render, metadata, envelope, envelopeKeys, id: record.dig(0, "payload", "id")?.id };
}

/** Codex does not take the short form of a message that the API does. */
function inFull(item: unknown): unknown {
  const { role, content: text } = item as { role?: string; content?: string };
  if (role === undefined) return item;
  return { type: "message", role, content: [{ type: role === "user" ? "input_text" : "output_text", text }] };
}

function run({ source }: Trace): Run {
  const last = (pattern: RegExp): Json | undefined =>
    source
      .items()
      .findLast((line) => pattern.test(typeOf(line)) || pattern.test(typeOf(line.get("payload"))))
      ?.get("payload");
  const [session, end] = [last(/^session_meta$/), last(/^((task|turn)_(started|complete)|turn_aborted)$/)];
  const tokens = last(/^token_count$/)?.dig("info", "total_token_usage");
  const stated: Run = {
    policy: last(/^turn_context$/)?.get("model")?.string,
    initialState: session?.get("git")?.present,
    cost: knownCost(undefined, tokens?.get("input_tokens"), tokens?.get("output_tokens")),
    replay: Json.from({ session_id: session?.get("id"), agent_version: session?.get("cli_version") }),
  };
  const endingReason = end?.get("reason")?.string ?? typeOf(end);
  if (end?.get("error")?.present)
    return { ...stated, ending: "infrastructure_error", endingReason: "the last call failed" };
  if (typeOf(end) === "turn_aborted") return { ...stated, ending: "truncated", endingReason };
  return typeOf(end).endsWith("_complete") ? { ...stated, ending: "terminated", endingReason } : stated;
}

/** The shell's result has a header, whose last line is `Output:`. A patch's result has a second one below. */
function toolStatus({ text }: Field): ToolStatus | undefined {
  const refusal = /^(apply_patch verification failed|failed to parse function arguments)(?=:)/.exec(
    text,
  )?.[0];
  if (refusal) return { raw: Json.from(refusal), status: "error" };
  // Older versions wrap the output in JSON.
  const wrapped = text.startsWith('{"output":') && Json.tryParse(text)?.dig("metadata", "exit_code");
  if (wrapped) return exitStatus(wrapped);
  const code =
    /^(?:(?:Chunk ID|Wall time).*\n|Output:\n(?=Exit))*(?:Process exited with code|Exit code:) (-?(?:0|[1-9]\d*))\n/.exec(
      text,
    )?.[1];
  return code === undefined ? undefined : exitStatus(Json.parse(code));
}

/** A rollout file of the Codex CLI, as the array of its lines. */
export const codex: LineLog = {
  ...messageFormat("codex", (record) => record.get(0) !== undefined && isLine(record.get(0)!), read),
  run,
  toolStatus,
  isLine,
  // A forked session has its parent's header below its own.
  startsOver: (line, before) =>
    typeOf(line) === "session_meta" && before.some((earlier) => typeOf(earlier) === "response_item"),
};
