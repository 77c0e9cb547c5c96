import { appendFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { calling, scriptedModel } from "../../../../test/support/scripted-model.js";
import { Model } from "./model.js";

const HELLO = { messages: [{ role: "user", content: "Hello" }] };
const STOP = { choices: [{ finish_reason: "stop" }], usage: {} };
const error = (status, body, headers = { "retry-after": "0" }) => ({
  status,
  body: { error: body },
  headers,
});

async function modelOf(script, options = {}) {
  const endpoint = await scriptedModel(script);
  onTestFinished(endpoint.close);
  return { ...endpoint, model: new Model({ model: "small", baseUrl: endpoint.baseUrl, ...options }) };
}

afterEach(() => vi.unstubAllEnvs());

describe("what is sent", () => {
  it.each([undefined, "", "localhost:8000", "http://me:pw@127.0.0.1/v1"])(
    "refuses the address %s",
    (baseUrl) => {
      expect(() => new Model({ model: "small", baseUrl })).toThrow(/address/);
    },
  );

  it("takes nothing from the SDK's own variables", async () => {
    const other = await modelOf(() => "Wrong place");
    vi.stubEnv("OPENAI_BASE_URL", other.baseUrl);
    for (const name of ["API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"])
      vi.stubEnv(`OPENAI_${name}`, "leaked");
    vi.stubEnv("OPENAI_CUSTOM_HEADERS", "X-Team: leaked");
    const { model, requests } = await modelOf(() => "Hi", { parameters: { temperature: 0.5 } });
    await model.ask(HELLO);
    expect(requests[0].url).toBe("/v1/chat/completions");
    expect(requests[0].body).toEqual({ ...HELLO, model: "small", temperature: 0.5 });
    expect(JSON.stringify(requests[0].headers)).not.toMatch(/leaked|authorization/);
    expect(other.requests).toEqual([]);
  });

  it("sends the key to its address, follows no redirect, and never prints the key", async () => {
    vi.stubEnv("TRACEMEND_API_KEY", "open-sesame");
    const other = await modelOf(() => "Wrong place");
    const answers = [
      { status: 307, headers: { location: `${other.baseUrl}/chat/completions` } },
      error(401, { message: "Incorrect key: open-sesame" }),
    ];
    const { model, requests } = await modelOf((_, number) => answers[number]);
    expect((await model.ask(HELLO)).problem.cause).toContain("redirects");
    expect((await model.ask(HELLO)).problem).toMatchObject({
      cause: expect.stringContaining("Incorrect key: [key]"),
      remedy: "Put its key in TRACEMEND_API_KEY.",
    });
    expect(requests.map(({ headers }) => headers.authorization)).toEqual(Array(2).fill("Bearer open-sesame"));
    expect(other.requests).toEqual([]);
  });

  it("replaces the credentials of a trace", async () => {
    const { model, requests } = await modelOf(() => "Hi");
    const content = "Use postgres://shop:Xk29fLq8zz@db.example.com/shop. Again: Xk29fLq8zz";
    await model.ask({ messages: [{ role: "user", content }] });
    expect(requests[0].body.messages[0].content).toMatch(/^Use postgres:/);
    expect(JSON.stringify(requests[0].body)).not.toContain("Xk29fLq8zz");
  });
});

describe.each([
  ["whole", {}],
  ["streamed", { onText() {} }],
])("a reply that comes %s", (_, options) => {
  it("has its text, reasoning, calls and tokens", async () => {
    const calls = [
      ["get", '{"id":12345678901234567890}'],
      ["list", ""],
      ["list", "null"],
    ];
    const { model } = await modelOf(() => ({ text: "One moment, please.", reasoning: "Look first.", calls }));
    expect(await model.ask(HELLO, options)).toMatchObject({
      kind: "turn",
      text: "One moment, please.",
      reasoning: "Look first.",
      calls: [
        { name: "get", arguments: calls[0][1] },
        { name: "list", arguments: "{}" },
        { name: "list", arguments: "{}" },
      ],
    });
    expect(model.usage).toEqual({ requests: 1, reused: 0, inputTokens: 100, outputTokens: 10, uncounted: 0 });
  });

  it.each([
    ["refusal", { refusal: "I cannot help." }],
    ["refusal", { text: "Well", finish: "content_filter" }],
    ["max_tokens", { ...calling("get", '{"id'), finish: "length" }],
    ["max_tokens", { text: "No no no", finish: "repetition" }],
    ["max_tokens", error(500, { message: "prediction aborted, token repeat limit reached" })],
    ["refusal", error(400, { code: "invalid_prompt", message: "Flagged." })],
    ["empty", { text: " " }],
    ["empty", { text: "<think>And never stops" }],
    ...[
      "The input (9001 tokens) is longer than the model's context length (8192 tokens).",
      "Input length (9001 tokens) exceeds the maximum allowed length (8186 tokens).",
    ].map((message) => ["context_overflow", { status: 400, body: { object: "error", message, code: 400 } }]),
    ["context_overflow", error(400, { code: "context_length_exceeded", message: "Too long." })],
    ["context_overflow", error(400, { message: "This model's maximum context length is 2048 tokens." })],
    [
      "context_overflow",
      { status: 400, body: { object: "error", message: "This model's maximum context length is 8." } },
    ],
    ["context_overflow", error(500, { type: "exceed_context_size_error", message: "Too long." })],
    ["unavailable", error(404, { message: "No such model." })],
    ["unavailable", error(429, { code: "insufficient_quota", message: "Pay first." })],
    ["unavailable", error(429, { message: "Later." }, { "retry-after": "86400" })],
  ])("is a %s, and is not asked for again", async (kind, turn) => {
    const { model, requests } = await modelOf(() => turn);
    expect((await model.ask(HELLO, options)).kind).toBe(kind);
    expect(requests).toHaveLength(1);
  });

  it.each([
    [{ text: "Your order is", finish: "abort" }],
    [{ text: "Your order is", finish: "insufficient_system_resource" }],
    [{ text: "Your order is", finish: "" }],
    [{ text: "Let me look.", finish: "tool_calls" }],
    [error(500, { type: "server_error", message: "Context size has been exceeded." })],
  ])("as %j is no turn, and does not make a batch give up", async (turn) => {
    const { model } = await modelOf((_, number) => (number ? "Hi" : turn), { retries: 0, givesUp: true });
    expect((await model.ask(HELLO, options)).kind).toBe("unavailable");
    expect((await model.ask(HELLO, options)).text).toBe("Hi");
  });

  it.each([
    ["<think>\nLook {first}.\n</think>\n\nDone.", "Look {first}.", "Done."],
    ["Look first.\n</think>\n\nDone.", "Look first.", "Done."],
    ["End it with </think>, as in\n<think>\nthis\n</think>\n", "", undefined],
  ])("with the text %j has the reasoning %j", async (given, reasoning, text = given) => {
    const { model } = await modelOf(() => given);
    expect(await model.ask(HELLO, options)).toMatchObject({ reasoning, text });
  });
});

describe("a stream", () => {
  it.each([
    ["unavailable", { error: { message: "Bad template.", type: "BadRequestError", code: 400 } }],
    ["context_overflow", { object: "error", message: "The model's maximum context length is 8.", code: 400 }],
    ["max_tokens", { choices: [{ finish_reason: "length" }] }],
  ])("ends as %s at the event %j, and the batch goes on", async (kind, event) => {
    const chunks = [{ choices: [{ delta: { content: "Half" } }] }, event, STOP];
    const { model, requests } = await modelOf((_, number) => (number ? "Hi" : { chunks }), { givesUp: true });
    expect([(await model.ask(HELLO, { onText() {} })).kind, requests.length]).toEqual([kind, 1]);
    expect((await model.ask(HELLO)).text).toBe("Hi");
  });

  it("that breaks is taken back and asked for again", async () => {
    const { model } = await modelOf((_, number) => ({ text: "The whole of it.", breaks: number === 0 }));
    const pieces = [];
    const answer = await model.ask(HELLO, { onText: ({ part, text }) => pieces.push(text || part) });
    expect(pieces).toEqual(["The whol", "e of it.", "restart", "The whol", "e of it."]);
    expect(answer.text).toBe("The whole of it.");
  });

  it("that keeps breaking gives no turn", async () => {
    const { model } = await modelOf(() => ({ text: "Half", breaks: true }), { retries: 0 });
    expect((await model.ask(HELLO, { onText() {} })).problem.cause).toContain("ended before the turn did");
  });

  it("can be stopped, and has a time limit", async () => {
    const { model } = await modelOf(() => ({ text: "Half", hangs: true }));
    const stop = new AbortController();
    expect((await model.ask(HELLO, { onText: () => stop.abort(), signal: stop.signal })).kind).toBe(
      "aborted",
    );
    const slow = await modelOf(() => ({ text: "Half", hangs: true }), { timeout: 0.05 });
    expect((await slow.model.ask(HELLO, { onText() {} })).problem.cause).toContain("more than 0.05 s");
  });

  const delta = (index, id, name, given) => ({ index, id, function: { name, arguments: given } });
  const [A, B] = ['{"id":"a"}', '{"id":"b"}'];
  it.each(
    Object.entries({
      "no index": [delta(undefined, "a", "get", A), delta(undefined, "b", "get", B)],
      "always the index 0": [delta(0, "a", "get", ""), delta(0, "", "", A), delta(0, "b", "get", B)],
      "neither index nor id": [delta(undefined, "", "get", A), delta(undefined, "", "get", B)],
      "an index only at their start": [
        delta(0, "a", "get"),
        delta(null, null, null, A),
        delta(1, "b", "get", B),
      ],
      "the name in each delta": [
        ...['{"id"', ':"a"}', ""].map((piece) => delta(0, "a", "get", piece)),
        delta(1, "b", "get", B),
      ],
      "their deltas mixed": [delta(0, "a", "get"), delta(1, "b", "get", B), delta(0, null, null, A)],
      "an empty delta behind them": [delta(0, "a", "get", A), delta(1, "b", "get", B), delta(2)],
    }),
  )("keeps apart calls that come with %s", async (_, deltas) => {
    const chunks = [...deltas.map((call) => ({ choices: [{ delta: { tool_calls: [call] } }] })), STOP];
    const { model } = await modelOf(() => ({ chunks }));
    const { calls } = await model.ask(HELLO, { onText() {} });
    expect(calls).toEqual([A, B].map((given) => ({ name: "get", arguments: given })));
    expect(model.usage.uncounted).toBe(1);
  });
});

describe("the cost", () => {
  it("waits as long as Retry-After says", async () => {
    const limit = error(429, { message: "Slow down." }, { "retry-after": "1" });
    const { model, requests } = await modelOf((_, number) => (number === 0 ? limit : "Hi"));
    expect((await model.ask(HELLO)).text).toBe("Hi");
    expect(requests[1].time - requests[0].time).toBeGreaterThanOrEqual(1000);
  });

  it("stays under the cap, with retries and with requests side by side", async () => {
    const { model, requests } = await modelOf(() => error(503, { message: "Busy." }), { maxRequests: 3 });
    const answers = await Promise.all([model.ask(HELLO), model.ask(HELLO)]);
    expect(answers.map(({ kind }) => kind)).toEqual(["request_cap", "request_cap"]);
    expect(requests).toHaveLength(3);
  });

  it("is paid once for each sample, even after a kill in mid-line", async () => {
    const folder = mkdtempSync(join(tmpdir(), "tracemend-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const journal = join(folder, "answers.jsonl");
    const { model, baseUrl, requests } = await modelOf((_, number) => `Reply ${number}`, { journal });
    await model.ask(HELLO, { sample: 0 });
    appendFileSync(journal, '{"version":1,"requ');
    for (let run = 0; run < 2; run++) {
      const again = new Model({ model: "small", baseUrl, journal });
      expect((await again.ask(HELLO, { sample: 0 })).text).toBe("Reply 0");
      expect((await again.ask(HELLO, { sample: 1 })).text).toBe("Reply 1");
    }
    expect(requests).toHaveLength(2);
    expect(readFileSync(journal, "utf8")).not.toContain("Hello");
    expect((await new Model({ model: "large", baseUrl, journal }).ask(HELLO, { sample: 0 })).text).toBe(
      "Reply 2",
    );
  });
});
