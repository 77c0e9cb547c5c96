import OpenAI, { APIConnectionError, APIConnectionTimeoutError, APIError } from "openai";
import type { ChatCompletionCreateParams } from "openai/resources/chat/completions";
import { messageOf } from "../environments/environment-error.js";
import type { ModelReply, TextPiece } from "./model-answer.js";
import { BrokenAnswer, CompletionReader } from "./read-completion.js";

/** A request that gave no reply. */
export interface Failure {
  kind: "failure";
  cause: string;
  status: number | undefined;
  canRetry: boolean;
  /** How long the endpoint asks everybody to wait, in milliseconds. */
  retryAfter: number | undefined;
}

/**
 * How servers say that a prompt is too long. Ollama mostly does not: it drops the oldest messages. llama.cpp's
 * "Context size has been exceeded" is not among them: parallel requests filled its shared cache, and a retry may fit.
 */
const OVERFLOW = [
  // OpenAI and vLLM
  /context_length_exceeded|maximum (context|model) length|context length is only/i,
  // llama.cpp and Ollama
  /exceed_context_size|exceeds? the (available )?context|prompt (is )?too long/i,
  // SGLang
  /longer than the model's context length|input length .* exceeds the maximum allowed length/i,
];
const REFUSAL_CODES: unknown[] = ["content_filter", "content_policy_violation", "invalid_prompt"];
/** Ollama cuts off a model that repeats itself. To ask again until it does not would raise its pass rate. */
const REPETITION = /token repeat limit reached/;

/** The SDK reads an error only from the key `error`. Older vLLM and FastAPI servers have it at the top. */
class Client extends OpenAI {
  protected override makeStatusError(
    status: number,
    body: object | undefined,
    text: string | undefined,
    headers: Headers,
  ): APIError {
    return super.makeStatusError(status, hasError(body) ? body : { error: body }, text, headers);
  }
}

/** One address that speaks Chat Completions. It is the only file that loads the SDK. */
export class ChatEndpoint {
  private readonly client: OpenAI;

  constructor(baseUrl: string, key: string | undefined) {
    const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
    this.client = new Client({
      baseURL: baseUrl,
      apiKey: "unused",
      maxRetries: 0,
      logLevel: "off",
      // The SDK fills its headers from OPENAI_ORG_ID, OPENAI_CUSTOM_HEADERS and more, which belong to another
      // address. So none of them is sent. A redirect would carry the trace to a place that nobody named.
      fetch: (url, init) => fetch(url, { ...init, headers, redirect: "manual" }),
    });
  }

  /** Makes one request. */
  async send(
    body: Record<string, unknown>,
    signal: AbortSignal,
    onText?: (piece: TextPiece) => void,
  ): Promise<ModelReply | Failure> {
    const streams = onText !== undefined || body.stream === true;
    const request = streams ? { ...body, stream: true, stream_options: { include_usage: true } } : body;
    const reader = new CompletionReader(onText);
    try {
      const answer: unknown = await this.client.chat.completions.create(
        request as unknown as ChatCompletionCreateParams,
        // The caller's signal has the time limit, since the SDK's ends with the headers.
        { signal, timeout: 2 ** 31 - 1 },
      );
      for await (const part of streams ? (answer as AsyncIterable<unknown>) : [answer])
        reader.add(unlessError(part));
      return reader.reply;
    } catch (error) {
      return outcomeOf(error);
    }
  }
}

/** An error may come under the status 200: in a stream, and from some versions of llama.cpp's server. */
function unlessError(part: unknown): unknown {
  if (hasError(part)) throw new APIError(undefined, part.error, undefined, undefined);
  if ((part as { object?: unknown } | null)?.object === "error")
    throw new APIError(undefined, part as object, undefined, undefined);
  return part;
}

function hasError(answer: unknown): answer is { error: object } {
  return typeof answer === "object" && answer !== null && "error" in answer && Boolean(answer.error);
}

function outcomeOf(error: unknown): ModelReply | Failure {
  const { code, type, headers } = (error instanceof APIError ? error : {}) as Partial<APIError>;
  const status = statusOf(error);
  const detail = messageOf(rootOf(error));
  if (status !== 429 && OVERFLOW.some((wording) => wording.test(`${code} ${type} ${detail}`)))
    return { kind: "context_overflow", detail };
  if (REFUSAL_CODES.includes(code)) return { kind: "refusal", detail };
  if (REPETITION.test(detail)) return { kind: "max_tokens", detail };
  const isPassing = status === undefined || status >= 500 || [408, 409, 429].includes(status);
  return {
    kind: "failure",
    cause:
      status !== undefined && status >= 300 && status < 400
        ? `it redirects (${status}), which is not followed`
        : detail,
    status,
    // After a timeout of `fetch`, the endpoint may still be working, and would be paid for each repeat.
    canRetry: isPassing && code !== "insufficient_quota" && !(error instanceof APIConnectionTimeoutError),
    retryAfter: retryAfterIn(headers),
  };
}

/** Undefined only if no endpoint answered. A fault behind the status 200 is the server's, unless its code says more. */
function statusOf(error: unknown): number | undefined {
  if (error instanceof BrokenAnswer) return 500;
  if (!(error instanceof APIError) || error instanceof APIConnectionError) return undefined;
  const { status, code } = error as { status?: number; code?: unknown };
  return status ?? (/^[45]\d\d$/.test(String(code)) ? Number(code) : 500);
}

/** The SDK says "Connection error", `fetch` says "fetch failed", and only their cause says what happened. */
function rootOf(error: unknown): unknown {
  return error instanceof Error && error.cause instanceof Error && error.cause.message
    ? rootOf(error.cause)
    : error;
}

/** `Retry-After` is a number of seconds or a date. */
function retryAfterIn(headers: Headers | undefined): number | undefined {
  const given = headers?.get("retry-after");
  if (!given) return undefined;
  const wait = /^[\d.]+$/.test(given) ? Number(given) * 1000 : Date.parse(given) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(wait, 0);
}
