import { createHash } from "node:crypto";
import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { counted, InputError, type JsonInput, toJson } from "@tracemend/core";
import { withoutCredentials } from "@tracemend/exporter";
import type { ChatEndpoint, Failure } from "./chat-endpoint.js";
import { ReplyJournal } from "./reply-journal.js";
import type { ModelAnswer, ModelReply, TextPiece } from "./model-answer.js";

/** The variable that holds the key, unless another is named. */
const KEY_VARIABLE = "TRACEMEND_API_KEY";

export interface ModelOptions {
  /** The model's name at the endpoint. */
  model: string;
  /** Such as `http://localhost:8000/v1`. There is no default. */
  baseUrl: string;
  /** The variable that holds the key. By default `TRACEMEND_API_KEY`, which may be unset. */
  apiKeyEnv?: string | undefined;
  /** Further keys of each request, such as `temperature` and `max_tokens`. */
  parameters?: Record<string, unknown> | undefined;
  /** No more requests than this are sent, retries included. */
  maxRequests?: number | undefined;
  /** A file of the replies so far. A request that it answers is not sent again. */
  journal?: string | undefined;
  /** The time limit of one request, in seconds. By default 600. */
  timeout?: number | undefined;
  /** How often a request is repeated after a rate limit, a server's error or a broken stream. By default 3. */
  retries?: number | undefined;
  /**
   * For a batch: stop asking an endpoint after five failed requests in a row, or after one if it has never replied
   * and is absent or refuses the key.
   */
  givesUp?: boolean | undefined;
}

export interface AskOptions {
  /** Tells apart requests that are alike and should each get a reply of their own from the journal. */
  sample?: string | number | undefined;
  /** With it, the reply is streamed. */
  onText?: ((piece: TextPiece) => void) | undefined;
  signal?: AbortSignal | undefined;
}

/** What a model has cost so far. */
export interface ModelUsage {
  requests: number;
  /** Replies that came from the journal, and cost nothing. */
  reused: number;
  inputTokens: number;
  outputTokens: number;
  /** Turns for which the endpoint gave no token counts. */
  uncounted: number;
}

/** A longer Retry-After is a quota that has run out. The journal makes it cheap to come back then. */
const LONGEST_WAIT = 10 * 60_000;
const MOST_FAULTS_IN_A_ROW = 5;
const OWN_KEYS = ["model", "messages", "tools", "n"];

/** A model behind a Chat Completions endpoint. The constructor throws an `InputError` for wrong options. */
export class Model {
  readonly name: string;
  readonly usage: ModelUsage = { requests: 0, reused: 0, inputTokens: 0, outputTokens: 0, uncounted: 0 };
  /** How often it was asked and gave no reply, for a fault, the cap or an abort. */
  unanswered = 0;

  private readonly journal: ReplyJournal | undefined;
  readonly #key: string | undefined;
  private endpoint: Promise<ChatEndpoint> | undefined;
  /** A rate limit holds for all requests, so all wait until this time. */
  private resumeAt = 0;
  private hasReplied = false;
  private faultsInARow = 0;
  /** The answer to every request, once the endpoint is given up. */
  private lastWord: ModelAnswer | undefined;

  constructor(private readonly options: ModelOptions) {
    checkOptions(options);
    this.name = options.model;
    this.#key = keyOf(options);
    this.journal = options.journal === undefined ? undefined : new ReplyJournal(options.journal);
  }

  /** Asks for one turn. `request` has `messages` and perhaps `tools`. A fault is an answer's kind, never a throw. */
  async ask(request: JsonInput, { sample, onText, signal }: AskOptions = {}): Promise<ModelAnswer> {
    const { model, baseUrl, parameters } = this.options;
    const text = await withoutCredentials(toJson(request).toString());
    const id = createHash("sha256")
      .update(JSON.stringify([baseUrl, model, parameters, sample]))
      .update(text)
      .digest("hex");
    const known = this.journal?.get(id);
    if (known) {
      this.usage.reused++;
      return known;
    }
    const answer = await this.send({ ...(JSON.parse(text) as object), ...parameters, model }, onText, signal);
    if ("problem" in answer) {
      this.unanswered++;
      return answer;
    }
    [this.hasReplied, this.faultsInARow] = [true, 0];
    const reply = answer.kind === "turn" ? answer : { ...answer, detail: await this.safe(answer.detail) };
    this.count(reply);
    // An overflow costs nothing, and a server with a longer context may stand at the same address next time.
    if (reply.kind !== "context_overflow") this.journal?.add(id, reply);
    return reply;
  }

  private async send(
    body: Record<string, unknown>,
    onText: AskOptions["onText"],
    signal?: AbortSignal,
  ): Promise<ModelAnswer> {
    const { baseUrl, maxRequests = Infinity, retries = 3, timeout = 600 } = this.options;
    this.endpoint ??= import("./chat-endpoint.js").then(
      ({ ChatEndpoint }) => new ChatEndpoint(baseUrl, this.#key),
    );
    const endpoint = await this.endpoint;
    // One signal may stop a whole batch, and Node warns of a leak beyond ten listeners.
    if (signal) setMaxListeners(0, signal);
    for (let attempt = 0, notBefore = 0; ; attempt++) {
      for (let wait; !signal?.aborted && (wait = Math.max(notBefore, this.resumeAt) - Date.now()) > 0;)
        await sleep(wait, undefined, { signal }).catch(() => {});
      if (signal?.aborted) return ABORTED;
      if (this.lastWord) return this.lastWord;
      if (this.usage.requests >= maxRequests) return capReached(maxRequests);
      this.usage.requests++;
      if (attempt > 0) onText?.({ part: "restart", text: "" });

      const giveUp = new AbortController();
      const abort = (): void => giveUp.abort();
      const timer = setTimeout(abort, timeout * 1000);
      signal?.addEventListener("abort", abort);
      const outcome = await endpoint.send(body, giveUp.signal, onText);
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);

      if (outcome.kind !== "failure") return outcome;
      if (signal?.aborted) return ABORTED;
      // The endpoint may still be working on it, and would be paid for each repeat.
      if (giveUp.signal.aborted)
        return this.unavailable({ ...outcome, cause: `it took more than ${timeout} s` });
      const { canRetry, retryAfter = 0 } = outcome;
      if (retryAfter > LONGEST_WAIT)
        return this.unavailable({
          ...outcome,
          cause: `it asks to wait ${Math.ceil(retryAfter / 60_000)} minutes`,
        });
      if (canRetry) this.resumeAt = Math.max(this.resumeAt, Date.now() + retryAfter);
      if (!canRetry || attempt >= retries) return this.unavailable(outcome, true);
      if (outcome.retryAfter === undefined)
        notBefore = Date.now() + 500 * 2 ** attempt * (1 - Math.random() / 4);
    }
  }

  private count({ kind, tokens }: ModelReply): void {
    this.usage.inputTokens += tokens?.input ?? 0;
    this.usage.outputTokens += tokens?.output ?? 0;
    if (!tokens && kind === "turn") this.usage.uncounted++;
  }

  /** `isFinal` says that the endpoint itself refused or failed, and not that waiting for it was given up. */
  private async unavailable({ cause, status }: Failure, isFinal = false): Promise<ModelAnswer> {
    const remedy =
      status === 401 || status === 403
        ? `Put its key in ${this.options.apiKeyEnv ?? KEY_VARIABLE}.`
        : "Check the endpoint, its address (most end in /v1) and the model's name, and run again.";
    const said = `the model's endpoint gave no turn: ${(await this.safe(cause)).replace(/\.$/, "")}.`;
    const answer: ModelAnswer = {
      kind: "unavailable",
      problem: { code: "model_unavailable", cause: said, remedy },
    };
    const isAbsent =
      isFinal && !this.hasReplied && (status === undefined || [401, 403, 404].includes(status));
    // An endpoint that answers other prompts refuses only this one, and would again in every later run.
    const isAboutPrompt = (this.hasReplied || this.usage.reused > 0) && [400, 413, 422].includes(status ?? 0);
    if (!isAboutPrompt) this.faultsInARow++;
    if (this.options.givesUp && (isAbsent || this.faultsInARow >= MOST_FAULTS_IN_A_ROW))
      this.lastWord = answer;
    return answer;
  }

  /** An endpoint's words, fit to be stored and printed. Some repeat the key that they refuse. */
  private async safe(text: string): Promise<string> {
    const withoutKey = this.#key ? text.replaceAll(this.#key, "[key]") : text;
    return (await withoutCredentials(withoutKey)).replace(/[\s\p{Cc}]+/gu, " ").slice(0, 400);
  }
}

const ABORTED: ModelAnswer = {
  kind: "aborted",
  problem: { code: "aborted", cause: "the model was stopped.", remedy: "Continue again to go on." },
};

function capReached(cap: number): ModelAnswer {
  const cause = `the cap of ${counted(cap, "request")} is reached.`;
  return {
    kind: "request_cap",
    problem: { code: "request_cap", cause, remedy: "Run again, or raise --max-requests." },
  };
}

function checkOptions({ model, baseUrl, parameters = {} }: ModelOptions): void {
  if (!model) throw new InputError({ cause: "no model is named.", remedy: "Give its name with --model." });
  const url = URL.canParse(baseUrl) ? new URL(baseUrl) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    const cause = "the model needs an http or https address, and there is no default.";
    throw new InputError({ cause, remedy: "Give one, as in --base-url http://localhost:8000/v1." });
  }
  if (url.username || url.password || url.search || url.hash) {
    const cause = "the model's address has a password, a query or a fragment.";
    throw new InputError({ cause, remedy: `Give the bare address, and put the key in ${KEY_VARIABLE}.` });
  }
  const own = OWN_KEYS.find((key) => key in parameters);
  if (own)
    throw new InputError({
      cause: `the model's parameters cannot set "${own}".`,
      remedy: "Remove that key.",
    });
}

function keyOf({ apiKeyEnv }: ModelOptions): string | undefined {
  const key = process.env[apiKeyEnv ?? KEY_VARIABLE]?.trim();
  // The name is not repeated, since it may be the key itself, given by mistake.
  if (!key && apiKeyEnv !== undefined)
    throw new InputError({
      cause: "the variable that --api-key-env names is not set.",
      remedy: "Give the name of a variable that holds the key.",
    });
  if (key && /[^ -~]/.test(key))
    throw new InputError({
      cause: "the model's key has a character that no header can hold.",
      remedy: "Copy the key again.",
    });
  return key || undefined;
}
