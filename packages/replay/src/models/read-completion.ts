import { Json } from "@tracemend/core";
import * as z from "zod";
import type { ModelReply, TextPiece } from "./model-answer.js";

const text = z.string().nullish();

const callSchema = z.object({
  index: z.number().nullish(),
  id: text,
  // Some versions of llama.cpp's server give the arguments as an object.
  function: z.object({ name: text, arguments: z.union([text, z.record(z.string(), z.unknown())]) }).nullish(),
});

type CallDelta = z.infer<typeof callSchema>;

const messageSchema = z.object({
  content: text,
  refusal: text,
  // llama.cpp and older vLLM have the first name, and Ollama and newer vLLM the second.
  reasoning_content: text,
  reasoning: text,
  tool_calls: z.array(callSchema).nullish(),
});

/** A whole completion, or one chunk of a stream. */
const completionSchema = z.object({
  choices: z
    .array(
      z.object({ message: messageSchema.nullish(), delta: messageSchema.nullish(), finish_reason: text }),
    )
    .nullish(),
  usage: z.object({ prompt_tokens: z.number().nullish(), completion_tokens: z.number().nullish() }).nullish(),
});

/** The endpoint took the request, but its answer stops short. */
export class BrokenAnswer extends Error {}

/**
 * The finish reasons of a turn that the model ended itself. Any unknown one may mean half a turn, as do `abort` and
 * `error` from vLLM and SGLang.
 */
const WHOLE = ["stop", "tool_calls", "eos", "eos_token", "stop_sequence", "end_turn", "tool_use"];
/** vLLM says `repetition` when it cuts off a model that repeats itself. */
const CUT_OFF = ["length", "max_tokens", "model_length", "repetition"];

/**
 * Without a reasoning parser, vLLM and SGLang leave the reasoning in the text. Where the chat template opens the
 * block, the text has only its end.
 */
const THINKING = /^\s*<think>([^]*?)(?:<\/think>|$)\s*|^((?:(?!<think>)[^])*?)\n<\/think>\n\s*/;

interface Call {
  index: number | undefined;
  id: string | undefined;
  name: string;
  arguments: string;
}

/** Gathers a model's reply from a completion, or from the chunks of a stream. */
export class CompletionReader {
  private readonly said = { text: "", reasoning: "", refusal: "" };
  private readonly calls: Call[] = [];
  private finish: string | undefined;
  private tokens: ModelReply["tokens"];

  constructor(private readonly onText?: (piece: TextPiece) => void) {}

  add(given: unknown): void {
    const parsed = completionSchema.safeParse(given);
    if (!parsed.success) throw new Error("its answer is no chat completion");
    const { choices, usage } = parsed.data;
    if (usage?.prompt_tokens || usage?.completion_tokens)
      this.tokens = { input: usage.prompt_tokens ?? 0, output: usage.completion_tokens ?? 0 };
    const choice = choices?.[0];
    // A last chunk that says `stop` does not take back an earlier `length`.
    if (this.finish === undefined || WHOLE.includes(this.finish))
      this.finish = choice?.finish_reason || this.finish;
    const message = choice?.message ?? choice?.delta;
    if (!message) return;
    this.said.reasoning += this.shown("reasoning", message.reasoning_content || message.reasoning);
    this.said.text += this.shown("text", message.content);
    this.said.refusal += message.refusal ?? "";
    for (const call of message.tool_calls ?? []) this.addCall(call, Boolean(choice?.message));
  }

  /** Throws a `BrokenAnswer` unless the endpoint has said that the turn is over. */
  get reply(): ModelReply {
    const { said, finish, tokens } = this;
    if (finish === undefined) throw new BrokenAnswer("its answer ended before the turn did");
    if (said.refusal || finish === "content_filter")
      return { kind: "refusal", detail: said.refusal || "a content filter stopped the turn", tokens };
    if (CUT_OFF.includes(finish))
      return { kind: "max_tokens", detail: `the turn was cut off (${finish})`, tokens };
    if (!WHOLE.includes(finish)) throw new BrokenAnswer(`its answer ended before the turn did (${finish})`);

    const calls = this.calls
      .filter((call) => call.name !== "" || call.arguments !== "")
      // A call without arguments has none at all, or `null`.
      .map((call) => ({ name: call.name, arguments: call.arguments.trim().replace(/^(null)?$/, "{}") }));
    // The words before a call that the server's parser lost would pass for the model's final answer.
    if (calls.length === 0 && finish === "tool_calls")
      throw new BrokenAnswer("its answer ends with a tool call, but holds none");
    const [block = "", closed, opened] = (said.reasoning === "" && THINKING.exec(said.text)) || [];
    const [text, reasoning] = [said.text.slice(block.length), (closed ?? opened)?.trim() ?? said.reasoning];
    if (calls.length === 0 && text.trim() === "")
      return { kind: "empty", detail: "the turn has neither text nor calls", tokens };
    return { kind: "turn", text, reasoning, calls, tokens };
  }

  private addCall(delta: CallDelta, isWhole: boolean): void {
    const { index, id, function: given } = delta;
    let call = isWhole ? undefined : this.calls.findLast((one) => one.index === (index ?? one.index));
    if (!call || startsAnother(delta, call))
      this.calls.push((call = { index: index ?? undefined, id: id ?? undefined, name: "", arguments: "" }));
    if (given?.name && !call.name) this.shown("call", `\n${(call.name = given.name)} `);
    const piece = given?.arguments ?? "";
    call.arguments += this.shown("call", typeof piece === "string" ? piece : JSON.stringify(piece));
  }

  private shown(part: TextPiece["part"], piece: string | null | undefined): string {
    if (piece) this.onText?.({ part, text: piece });
    return piece ?? "";
  }
}

/**
 * Whether a delta begins a new call, though it has the index of an earlier one or none. Some versions of Ollama
 * and SGLang give every call the index 0, and some servers give no ids. Others repeat the name in each delta.
 */
function startsAnother({ id, function: given }: CallDelta, call: Call): boolean {
  if (!given?.name || !call.name) return false;
  if (id && call.id && id !== call.id) return true;
  return (
    given.name !== call.name || (Boolean(given.arguments) && Json.tryParse(call.arguments) !== undefined)
  );
}
