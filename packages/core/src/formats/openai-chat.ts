import type { Json } from "../json/json.js";
import type { TraceFormat } from "../trace/trace.js";
import { argumentText } from "./messages/call.js";
import { entriesOf, findExchange, readChatRecord } from "./messages/exchange.js";
import type { Dialect, NewTurn, Transcript } from "./messages/message.js";
import { messageFormat } from "./messages/message-format.js";
import { readRoleMessage } from "./messages/role-message.js";
import { modelCallRun } from "./run/model-call.js";
import { miniSweAgentStatus, sweAgentRun } from "./run/swe-agent.js";
import { isTauBench, tauBenchRun, tauBenchStatus } from "./run/tau-bench.js";

export function renderChatTurn({ reasoning, text, calls, replies }: NewTurn): Record<string, unknown>[] {
  const toolCalls = calls.map(({ id, name, arguments: given }) => ({
    id,
    type: "function",
    function: { name, arguments: argumentText(given) },
  }));
  return [
    {
      role: "assistant",
      content: text ?? null,
      reasoning_content: reasoning,
      tool_calls: calls.length > 0 ? toolCalls : undefined,
    },
    ...calls.flatMap(({ id, result }) =>
      result === undefined ? [] : { role: "tool", tool_call_id: id, content: result },
    ),
    ...replies.map((content) => ({ role: "user", content })),
  ];
}

export const chatDialect: Dialect = {
  marks: (items) => items.some((item) => item.get("tool_calls")?.present),
  read(item, out) {
    // mini-swe-agent ends its list with a note to itself, which no model sees.
    if (item.node.get("role")?.string !== "exit") readRoleMessage(item, out);
  },
  render: renderChatTurn,
};

const SUBMIT_COMMAND = /COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT|MINI_SWE_AGENT_FINAL_OUTPUT/;

// It has no user: what follows the task under that role is the shell's output.
function isMiniSweAgent(record: Json): boolean {
  if (record.get("trajectory_format")?.string?.startsWith("mini-swe-agent")) return true;
  return [0, 1].some((index) => SUBMIT_COMMAND.test(record.dig(index, "content")?.toString() ?? ""));
}

function read(record: Json): Transcript {
  const transcript = readChatRecord(record, chatDialect);
  if (!isMiniSweAgent(record)) return transcript;
  let started = false;
  for (const message of transcript.messages) {
    started ||= message.role === "model";
    if (started && message.role === "user") message.role = "output";
  }
  return { ...transcript, repliesFrom: "environment" };
}

function recognises(record: Json): boolean {
  const exchange = findExchange(record);
  return exchange !== undefined && entriesOf(exchange)[0]?.get("role") !== undefined;
}

/** OpenAI Chat Completions messages, also as tau-bench and mini-swe-agent save them. */
export const openAiChat: TraceFormat = {
  ...messageFormat("openai-chat", recognises, read),
  run(trace) {
    if (isTauBench(trace.source)) return tauBenchRun(trace);
    return isMiniSweAgent(trace.source) ? sweAgentRun(trace) : modelCallRun(trace.source, trace);
  },
  toolStatus(observation, { source }) {
    if (isTauBench(source)) return tauBenchStatus(observation);
    return isMiniSweAgent(source) ? miniSweAgentStatus(observation) : undefined;
  },
};
