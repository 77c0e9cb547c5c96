import { Json, type Tool, type ToolCall } from "@tracemend/core";
import type { InputMessage, Message, ModelMessage } from "../messages/message.js";
import type { Example } from "../turns/example.js";

export function hasImage({ prompt, chosen, rejected }: Example): boolean {
  return prompt.some(({ images }) => images) || (chosen.images ?? rejected?.images) !== undefined;
}

export function isContext(message: Message): boolean {
  return message.role === "assistant" && message.isContext === true;
}

export function hasRawArguments(message: Message): boolean {
  return message.role === "assistant" && message.calls.some((call) => call.arguments.type !== "object");
}

export function callArgumentText({ arguments: given }: ToolCall): string {
  return given.string ?? given.toString();
}

const NO_PARAMETERS = { type: "object", properties: {} };
const lists = new WeakMap<readonly Tool[], Json>();

/** A tool as OpenAI's API and chat templates take it. */
export function functionTool({ name, description = "", parameters }: Tool, strict?: true): object {
  return {
    type: "function",
    function: { name, description, parameters: parameters ?? NO_PARAMETERS, strict },
  };
}

export function functionTools(tools: readonly Tool[]): Json {
  let list = lists.get(tools);
  if (!list) {
    lists.set(tools, (list = Json.from(tools.map((tool) => functionTool(tool)))));
  }
  return list;
}

/** Where formats built on OpenAI's chat messages differ. */
export interface ChatStyle {
  arguments(call: ToolCall): unknown;
  /** The content of a turn that has only calls. */
  noText: "" | null;
  content?(message: InputMessage): unknown;
}

/** Spells the messages of one conversation, and gives each call an id of its own. */
export class Chat {
  private callCount = 0;
  private unanswered: { id: string; name: string }[] = [];

  /** It goes on after the messages in `before`, whose calls all have their results. */
  constructor(
    private readonly style: ChatStyle,
    before: readonly Message[] = [],
  ) {
    for (const message of before) if (message.role === "assistant") this.callCount += message.calls.length;
  }

  /** The next message. */
  add(message: Message): Record<string, unknown> {
    if (message.role === "assistant") {
      const turn = this.alternative(message);
      this.unanswered = message.calls.map(({ name }) => ({ id: callId(this.callCount++), name }));
      return turn;
    }
    const { role, text } = message;
    const content = this.style.content?.(message) ?? text;
    if (role !== "tool") return { role, content };
    const { id, name } = this.unanswered.shift()!;
    return { role, tool_call_id: id, name, content };
  }

  /**
   * Spells a candidate for the next turn without adding it. All candidates get the same call ids, so that the sides of
   * a pair differ only by the edit.
   */
  alternative({ reasoning, text, calls }: ModelMessage): Record<string, unknown> {
    const toolCalls = calls.map((call, at) => ({
      id: callId(this.callCount + at),
      type: "function",
      function: { name: call.name, arguments: this.style.arguments(call) },
    }));
    return {
      role: "assistant",
      reasoning_content: reasoning,
      content: text ?? this.style.noText,
      tool_calls: calls.length > 0 ? toolCalls : undefined,
    };
  }
}

// Mistral's templates refuse any id but one of nine letters and digits.
function callId(index: number): string {
  return `call${String(index + 1).padStart(5, "0")}`;
}
