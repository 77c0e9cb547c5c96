import { Json } from "@tracemend/core";
import pRetry from "p-retry";
import { LabelStudioError } from "./api-error.js";
import { checkedToken, checkedUrl } from "./check-address.js";
import { sender } from "./send-request.js";

/** A server that asks for a longer wait than this is given up on. */
const LONGEST_WAIT_MS = 15 * 60_000;
/** How often to look for the effect of a write whose answer was lost, before sending it again. */
const LOOKS = 3;

export interface ConnectionOptions {
  /** The address of the front page, with its path prefix. */
  url: string;
  /** A personal access token or a legacy token. */
  token: string;
  fetch?: typeof fetch | undefined;
  /** For one request with its answer. Two minutes by default. */
  timeoutMs?: number | undefined;
  /** Attempts after the first. Nine by default. */
  retries?: number | undefined;
  /** The wait before the first retry, which then doubles up to thirtyfold. A second by default. */
  retryDelayMs?: number | undefined;
  signal?: AbortSignal | undefined;
  onRetry?: ((error: LabelStudioError) => void) | undefined;
}

export interface RequestOptions {
  body?: unknown;
  /**
   * Finds what a POST made, or gives undefined. Without it, a POST that may have reached the server is not
   * sent again.
   */
  findEffect?: () => Promise<Json | undefined>;
}

export interface Connection {
  readonly url: string;
  /** One call of the REST API, with retries. `path` starts with `/api/`. */
  request(method: "GET" | "POST" | "PATCH" | "DELETE", path: string, options?: RequestOptions): Promise<Json>;
  /** Waits, unless the connection's signal ends that. */
  pause(ms: number): Promise<void>;
}

/** A client for one Label Studio. It sends nothing until it is used. */
export function connectLabelStudio(options: ConnectionOptions): Connection {
  const { timeoutMs = 120_000, retries = 9, retryDelayMs = 1000, signal, onRetry } = options;
  const [url, token] = [checkedUrl(options.url), checkedToken(options.token)];
  const send = sender({ url, token, fetch: options.fetch ?? fetch, timeoutMs, signal });
  let hasAnswered = false;

  const pause = (ms: number): Promise<void> =>
    new Promise<void>((resolve) => {
      const end = (): void => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", end);
        resolve();
      };
      const timer = setTimeout(end, signal?.aborted ? 0 : ms);
      signal?.addEventListener("abort", end);
    }).then(() => signal?.throwIfAborted());

  const request: Connection["request"] = async (method, path, { body, findEffect } = {}) => {
    // Anything else could turn the server's name into the start of another's.
    if (!path.startsWith("/")) throw new TypeError("A path starts with a slash.");
    const json = body === undefined ? undefined : Json.from(body);
    let failure: LabelStudioError | undefined;
    let looksLeft = 0;
    const attempt = async (): Promise<Json> => {
      if (looksLeft > 0) {
        const effect = await findEffect!();
        if (effect) return effect;
        if (--looksLeft > 0) throw failure!;
      }
      try {
        const answer = await send(method, path, json);
        hasAnswered = true;
        return answer;
      } catch (error) {
        if (!(error instanceof LabelStudioError)) throw error;
        hasAnswered ||= error.status !== undefined;
        if (method === "POST" && error.isUncertain) looksLeft = LOOKS;
        throw (failure = error);
      }
    };
    let heeded: LabelStudioError | undefined;
    return pRetry(attempt, {
      retries,
      minTimeout: retryDelayMs,
      maxTimeout: 30 * retryDelayMs,
      randomize: true,
      ...(signal && { signal }),
      async shouldRetry({ error, attemptNumber }) {
        // Any other error comes from `findEffect`, whose requests have had their own retries.
        if (error !== failure) return false;
        const { status, isUncertain, retryAfterMs = 0 } = failure;
        if (status !== 429 && !(isUncertain && (method !== "POST" || findEffect))) return false;
        // A wrong address should not take minutes to show.
        if (retryAfterMs > LONGEST_WAIT_MS || (!hasAnswered && attemptNumber > 2)) return false;
        if (heeded === failure) return true;
        onRetry?.((heeded = failure));
        await pause(retryAfterMs);
        return true;
      },
    });
  };
  return { url, request, pause };
}
