import { applyEdits, currentReport, parseTrace, revise } from "@tracemend/core";
import { describe, expect, it, onTestFinished } from "vitest";
import { start } from "../../../../examples/shop/shop.js";
import { calling, inTurn, scriptedModel } from "../../../../test/support/scripted-model.js";
import { call, shopRun } from "../../../../test/support/shop.js";
import { Sandbox } from "../environments/sandbox.js";
import { Episode } from "../episodes/episode.js";
import { runMessages } from "../episodes/run-messages.js";
import { continueRun } from "./continue-run.js";
import { Model } from "./model.js";
import { roomFrom } from "./starting-point.js";

const MUG = { order_id: "A-1001", item: "mug" };
const trace = shopRun("broken-mug");
const replace = (run, step, field, text) => ({
  op: "replace",
  step,
  field,
  original: run.steps[step].field(field).text,
  text,
});
const fix = { edits: [replace(trace, 1, "action", JSON.stringify(call("refund_item", MUG)))] };

async function setUp(script, { run = trace, reply, ...modelOptions } = {}) {
  const endpoint = await scriptedModel(script);
  const sandbox = new Sandbox({ start: () => ({ ...start(), reply }) }, { disposable: true });
  onTestFinished(() => Promise.all([endpoint.close(), sandbox.close()]));
  const model = new Model({ model: "small", baseUrl: endpoint.baseUrl, retries: 0, ...modelOptions });
  const episode = new Episode(sandbox, run);
  const revised = ({ edits, confirmed, kept }) => revise(run, edits, confirmed, kept).revision;
  return {
    ...endpoint,
    revised,
    go: (work, options = {}) => continueRun(episode, work, { model, ...options }),
    said: ({ value }) =>
      runMessages(revised(value))
        .slice(2)
        .map(
          ({ role, content, tool_calls }) =>
            tool_calls?.[0].function.name ?? (role === "tool" ? "result" : content),
        ),
  };
}

describe("a model that goes on", () => {
  it("sees the real result of the fix, writes in place of the outdated turns, and gets a verdict", async () => {
    const { go, said, revised, requests } = await setUp(
      inTurn(2, calling("get_order", { order_id: "A-1001" }), "Refunded 9.00."),
    );
    const [turns, pieces] = [[], []];
    const result = await go(fix, {
      onTurn: (value) => turns.push(value),
      onText: ({ text }) => pieces.push(text),
    });
    expect(result).toMatchObject({
      status: "replayed",
      ending: "answered",
      turns: 2,
      passed: true,
      calls: { run: 3 },
    });
    expect(said(result)).toEqual([
      "get_order",
      "result",
      "refund_item",
      "result",
      "get_order",
      "result",
      "Refunded 9.00.",
    ]);
    expect(requests[0].body.messages.at(-1)).toMatchObject({
      role: "tool",
      content: expect.stringContaining('"cents":900'),
    });
    expect(requests[0].body.tools).toHaveLength(5);
    expect(result.value.edits.map(({ op, writer }) => `${op} ${writer}`).sort()).toEqual([
      "cut model",
      "insert model",
      "replace environment",
      "replace model",
      "replace undefined",
    ]);
    expect(currentReport(result.report, revised(result.value)).continuation).toEqual({
      model: "small",
      ending: "answered",
    });
    expect(turns).toHaveLength(2);
    expect(pieces.join("")).toBe('\nget_order {"order_id":"A-1001"}Refunded 9.00.');
    expect(applyEdits(trace, result.value.edits).ok).toBe(true);
  });

  it.each([trace.finalAnswer.text, JSON.stringify(call("get_order"))])(
    "has %s as its answer",
    async (text) => {
      const { go, said } = await setUp(() => text);
      expect(said(await go(fix)).slice(4)).toEqual([text]);
    },
  );

  it("can begin at the first step", async () => {
    const { go, said } = await setUp(inTurn(0, calling("refund_item", MUG), "Done."));
    const result = await go({ edits: roomFrom(trace, 0) });
    expect(said(result)).toEqual(["refund_item", "result", "Done."]);
    expect(result.passed).toBe(true);
  });

  it("takes the place of a deleted turn", async () => {
    const { go, said } = await setUp(inTurn(1, calling("refund_item", MUG), "Done."));
    expect(said(await go({ edits: [{ op: "delete", step: 1 }] }))).toEqual([
      "get_order",
      "result",
      "refund_item",
      "result",
      "Done.",
    ]);
  });

  it("is not asked about a run that a person finished, or that nobody changed", async () => {
    const { go, requests } = await setUp(() => "No");
    expect(await go({ ...fix, kept: [{ step: null }] })).toMatchObject({ ending: "finished", passed: true });
    expect(await go({})).toMatchObject({ ending: "finished", passed: false });
    expect(requests).toEqual([]);
  });

  it("takes the place of a kept turn if the real result is not the one that the person saw", async () => {
    const { go, said } = await setUp(() => "That item is not in the order.");
    const wrong = replace(trace, 1, "action", JSON.stringify(call("refund_item", { ...MUG, item: "cup" })));
    const result = await go({ edits: [wrong], kept: [{ step: null }] });
    expect([result.withdrawnMarks, said(result).at(-1)]).toEqual([1, "That item is not in the order."]);
  });

  it("writes anew what nobody accepted, if told to", async () => {
    const look = calling("get_order", { order_id: "A-1001" });
    const turns = [look, look, "First.", "Second."];
    const { go, said } = await setUp((_, number) => turns[number]);
    const { value } = await go(fix);
    value.edits.find(({ op }) => op === "insert").accepted = true;
    expect((await go(value)).ending).toBe("finished");
    expect(said(await go(value, { fresh: true })).slice(4)).toEqual(["get_order", "result", "Second."]);
  });

  it.each([
    ["max_turns", false, calling("get_order", { order_id: "A-1001" })],
    ["bad_call", false, calling("get_order", '{"order_id":')],
    ["bad_call", false, calling("tracemend_reset")],
    ["bad_call", false, 'Let me see.\n<tool_call>\n{"name": "get_order", "arguments": {\n</tool_call>'],
    ["bad_call", false, '[TOOL_CALLS]get_order{"order_id": "A-1001"}'],
    ["max_tokens", false, { text: "I have", finish: "length" }],
    ["refusal", undefined, { refusal: "No." }],
    ["context_overflow", undefined, { status: 400, body: { error: { code: "context_length_exceeded" } } }],
  ])("gets no verdict for %s, though the world is right", async (ending, passed, turn) => {
    const { go } = await setUp(() => turn);
    const result = await go(fix, { maxTurns: 2 });
    expect(result).toMatchObject({ status: "replayed", ending, passed });
    expect(result.report.verdict).toBeUndefined();
  });

  it("keeps its finished turns when the endpoint fails, and is no failure", async () => {
    const { go, said } = await setUp(
      inTurn(2, calling("get_order", { order_id: "A-1001" }), { status: 500 }),
    );
    const result = await go(fix);
    expect(result).toMatchObject({
      status: "infrastructure_error",
      passed: undefined,
      report: undefined,
      turns: 1,
    });
    expect(said(result).slice(4)).toEqual(["get_order", "result"]);
  });

  it("is not asked about a run that drifted", async () => {
    const run = shopRun("broken-mug", ({ messages }) => (messages[3].content = "{}"));
    const { go, requests } = await setUp(() => "No", { run });
    expect(await go(fix)).toMatchObject({ status: "drifted", value: fix });
    expect(requests).toEqual([]);
  });
});

describe("the user", () => {
  const chat = parseTrace({
    task_id: "broken-mug",
    messages: ["You help.", "Something broke.", "Too bad.", "Is that all?", "Yes."].map((content, at) => ({
      role: at === 0 ? "system" : at % 2 ? "user" : "assistant",
      content,
    })),
  });
  const asks = { edits: [replace(chat, 0, "action", "What broke?")] };
  const script = inTurn(1, "In which order?", calling("refund_item", MUG), "Refunded.");
  const WHOLE = [
    "What broke?",
    "The mug.",
    "In which order?",
    "A-1001.",
    "refund_item",
    "result",
    "Refunded.",
  ];

  it("is simulated, and ends the run with an empty message", async () => {
    const reply = ({ messages }) =>
      ({ "What broke?": "The mug.", "In which order?": "A-1001." })[messages.at(-1).content] ?? "";
    const { go, said, requests } = await setUp(script, { run: chat, reply });
    const result = await go(asks);
    expect(said(result)).toEqual(WHOLE);
    expect(result.passed).toBe(true);
    expect(requests[0].body.tools).toHaveLength(5);
  });

  it("is a person, who answers each message", async () => {
    const { go, said } = await setUp(script, { run: chat });
    const waiting = await go(asks);
    expect(waiting).toMatchObject({ ending: "needs_user", passed: undefined });
    const first = await go(waiting.value, { userReply: "The mug." });
    expect(first).toMatchObject({ ending: "answered", passed: false });
    const second = await go(first.value, { userReply: "A-1001." });
    expect(said(second)).toEqual(WHOLE);
    expect(second.value.edits.find(({ op }) => op === "insert")).toMatchObject({
      writer: "model",
      resultWriter: "person",
    });
  });
});
