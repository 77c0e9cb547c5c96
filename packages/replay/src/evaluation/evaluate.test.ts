import { describe, expect, onTestFinished, test } from "vitest";
import { start } from "../../../../examples/shop/shop.js";
import {
  answer,
  calls,
  correction,
  cut,
  insert,
  remove,
  result,
  says,
  set,
  user,
} from "../../../../test/support/corrections.js";
import { calling, inTurn, scriptedModel } from "../../../../test/support/scripted-model.js";
import { call, shopRun } from "../../../../test/support/shop.js";
import { Sandbox } from "../environments/sandbox.js";
import { Model } from "../models/model.js";
import { evaluate } from "./evaluate.js";

const [MUG, KETTLE] = ["mug", "kettle"].map((item) => ({ order_id: "A-1001", item }));
const shop = (edits, change) => correction(shopRun("broken-mug", change).source.toJSON(), edits);
const toMug = set(1, "action", call("refund_item", MUG));
const fix = shop([toMug]);

async function run(corrections, script, { env, maxRequests, ...options } = {}) {
  const endpoint = await scriptedModel(typeof script === "function" ? script : () => script);
  const sandbox = env && new Sandbox({ start: () => ({ ...start(), ...env }) }, { disposable: true });
  onTestFinished(() => Promise.all([endpoint.close(), sandbox?.close()]));
  const model = new Model({
    model: "small",
    baseUrl: endpoint.baseUrl,
    retries: 0,
    maxRequests,
    givesUp: true,
  });
  const report = await evaluate([corrections].flat(), { model, sandbox, ...options });
  return { ...report, bodies: endpoint.requests.map(({ body }) => body) };
}
const outcomes = ({ turns }) => turns.map(({ outcome, passed }) => (passed ? `${outcome}, passed` : outcome));

describe("without an environment", () => {
  test.each([
    [
      "corrected, passed",
      { text: "On it.", ...calling("refund_item", '{ "item":"m\\u0075g", "order_id":"A-1001" }') },
    ],
    ["repeated", calling("refund_item", KETTLE)],
    ["other", calling("refund_item", { ...MUG, item: "lamp" })],
    [
      "other",
      {
        calls: [
          ["refund_item", MUG],
          ["refund_item", KETTLE],
        ],
      },
    ],
    ["other", calling("refund_item", '{"item": ')],
    ["other", { refusal: "No." }],
    ["other", { text: "I will", finish: "length" }],
    ["not_judged", "Shall I refund the mug?"],
    [
      "not_judged",
      { status: 400, body: { error: { code: "context_length_exceeded", message: "Too long." } } },
    ],
    ["error", { status: 500 }],
  ])("the outcome is %s for %j", async (outcome, turn) => {
    expect(outcomes(await run(fix, turn))).toEqual([outcome]);
  });

  test("the model sees what came before the corrected turn, and neither side of it", async () => {
    const { bodies, turns, usage } = await run(fix, "Hm.");
    expect(bodies[0].messages.map(({ role }) => role)).toEqual(["system", "user", "assistant", "tool"]);
    expect(bodies[0].tools).toHaveLength(5);
    expect(turns[0]).toMatchObject({
      trace_id: "broken-mug",
      step: 1,
      error_type: "wrong arguments",
      tool: "refund_item",
    });
    expect(usage).toMatchObject({ requests: 1, input_tokens: 100, output_tokens: 10 });
  });

  test("another system prompt takes the place of the trace's, or is added", async () => {
    const bare = shop([toMug], (record) =>
      Object.assign(record, { id: "bare", messages: record.messages.slice(1) }),
    );
    const { bodies } = await run([fix, bare], "Hm.", { system: "Be careful." });
    expect(bodies.map(({ messages }) => messages.filter(({ role }) => role === "system"))).toEqual(
      Array(2).fill([{ role: "system", content: "Be careful." }]),
    );
  });

  test("numbers compare by value, and parallel calls in any order", async () => {
    const messages = [
      user("Pay."),
      calls([
        ["pay", { n: 1 }, "a"],
        ["log", {}, "b"],
      ]),
      result("ok", "a"),
      result("ok", "b"),
    ];
    const paid = correction({ messages }, [set(0, "action", call("pay", { n: 100 }))]);
    expect(
      outcomes(
        await run(paid, {
          calls: [
            ["log", {}],
            ["pay", '{"n":1e2}'],
          ],
        }),
      ),
    ).toEqual(["corrected, passed"]);
  });

  test.each([
    ["It is  4.\n", "corrected, passed"],
    ["It is 5.", "repeated"],
    ["Four.", "not_judged"],
  ])("the answer %j is %s", async (text, outcome) => {
    const sum = correction({ messages: [user("2+2?"), says("It is 5.")] }, [answer("It is 4.")]);
    expect(outcomes(await run(sum, text))).toEqual([outcome]);
  });

  test("a text action is compared without its thought", async () => {
    const steps = [{ thought: "Go.", action: "rm a", observation: "ok" }];
    const react = correction({ task: "Tidy.", steps }, [set(0, "action", "mv a b")]);
    const text = "Thought: Move it.\nAction: mv a b\nObservation: fine";
    expect(outcomes(await run(react, text))).toEqual(["corrected, passed"]);
  });

  test("where only the words beside a call were corrected, the call alone shows nothing", async () => {
    const record = { messages: [user("Go."), calls([["f", {}]], { content: "Rude." }), result("ok")] };
    const polite = correction(record, [set(0, "thought", "Kind.")]);
    for (const [text, outcome] of [
      ["Kind.", "corrected, passed"],
      ["Rude.", "repeated"],
      ["Hi.", "not_judged"],
    ])
      expect(outcomes(await run(polite, { text, ...calling("f") }))).toEqual([outcome]);
  });

  test("a deleted turn can be repeated", async () => {
    const report = await run(shop([remove(1)]), calling("refund_item", KETTLE));
    expect(report.turns).toMatchObject([{ outcome: "repeated", error_type: "needless step" }]);
  });

  test("annotators who agree make one case, and all else is accounted for", async () => {
    const labelled = { ...fix, labels: { steps: [{ step: 1, errorType: "wrong_item" }] } };
    const others = [shop([]), { ...fix, intent: "corrupt" }, { ...fix, kind: "proposal" }, shop([remove(9)])];
    const report = await run([labelled, { ...fix, annotator: "8" }, ...others], calling("refund_item", MUG));
    expect(report.by_error_type).toMatchObject({ "wrong item": { turns: 1, passed: 1 } });
    expect(Object.values(report.not_asked)).toEqual([1, 1, 1]);
    expect(report.problems).toHaveLength(1);
    await expect(run(shop([]), "Hm.")).rejects.toThrow("no corrected turn to ask at (unedited: 1)");
  });

  test("a credential reaches neither the endpoint nor the report, and a call with it still compares", async () => {
    const key = ["ghp", "Zk3v9QxT7bLm2Wc8Rn5Hy1Jd6Fs4Ga0PeUo7"].join("_");
    const messages = [user(key), calls([["login", { with: "nothing" }]]), result("no")];
    const login = correction({ messages }, [set(0, "action", call("login", { with: key }))]);
    const report = await run(login, (body) => calling("login", { with: body.messages[0].content }));
    expect(outcomes(report)).toEqual(["corrected, passed"]);
    expect(JSON.stringify(report)).not.toContain(key);
  });

  test.each([
    [401, 1],
    [400, 5],
    [500, 5],
  ])("an endpoint that only answers %i is asked %i times", async (status, asked) => {
    const many = Array.from({ length: 12 }, (_, at) => shop([toMug], (record) => (record.id = `r${at}`)));
    const report = await run(many, { status }, { concurrency: 1 });
    expect([report.counts.error, report.bodies.length, report.pass_rate]).toEqual([12, asked, 0]);
  });
});

describe("in an environment", () => {
  const env = {};
  const look = calling("get_order", { order_id: "A-1001" });

  test.each([
    ["corrected, passed", [calling("refund_item", MUG), "Done."]],
    ["other, passed", [look, calling("refund_item", MUG), "Done."]],
    ["corrected", [calling("refund_item", MUG), calling("refund_item", KETTLE), "Done."]],
    ["repeated", [calling("refund_item", KETTLE), "Done."]],
    ["other", ["Sorry."]],
    ["other", [look, look, look, look]],
    ["error", [calling("refund_item", MUG), { status: 500 }]],
  ])("the outcome is %s for %j", async (outcome, turns) => {
    expect(outcomes(await run(fix, inTurn(1, ...turns), { env, maxTurns: 3 }))).toEqual([outcome]);
  });

  const refund = {
    action: call("refund_item", MUG),
    observation: '{"order_id":"A-1001","refunded":"mug","cents":900}',
  };
  const listing = { action: call("list_orders", { customer_id: "c-0" }), observation: "[]" };
  test.each([
    ["the first step", [set(0, "action", listing.action)], [2]],
    ["the answer", [answer("Sorry.")], [6]],
    ["steps after a cut", [cut(0), insert(1, listing), insert(1, refund), answer("Done.")], [4, 6, 8]],
    ["a deleted first step", [remove(0), insert(0, listing), insert(0, refund)], [2, 4]],
    ["a turn behind outdated ones", [insert(0, listing), answer("Sorry.")], [2, 8]],
  ])("at %s, the model gets the prompt that it gets without one", async (_, edits, lengths) => {
    const [plain, inShop] = [
      await run(shop(edits), "Hm.", { concurrency: 1 }),
      await run(shop(edits), "Hm.", { env, concurrency: 1 }),
    ];
    expect(plain.bodies.map(({ messages }) => messages.length)).toEqual(lengths);
    expect(inShop.bodies).toEqual(plain.bodies);
    expect(inShop.turns.map(({ id }) => id)).toEqual(plain.turns.map(({ id }) => id));
  });

  test("drift is an error that costs no request", async () => {
    const report = await run(fix, "Hm.", { env: { call: () => "else" } });
    expect([outcomes(report), report.bodies]).toEqual([["error"], []]);
    expect(report.turns[0].detail).toContain("does not give the recorded result");
  });

  test("one without a verifier is refused", async () => {
    await expect(run(fix, "Hm.", { env: { verify: undefined } })).rejects.toThrow("no verifier");
  });
});

test("a comparison names what was fixed and what regressed, and leaves errors out", async () => {
  const three = ["a", "b", "c"].map((id) => shop([toMug], (record) => (record.id = id)));
  const [right, wrong] = [MUG, KETTLE].map((given) => calling("refund_item", given));
  const ask = (turns, compare) => run(three, (_, number) => turns[number], { concurrency: 1, compare });
  const before = await ask([right, wrong, right]);
  const { comparison, turns } = await ask([wrong, right, { status: 500 }], before);
  expect(comparison).toMatchObject({
    turns: 2,
    passed_before: 1,
    passed_now: 1,
    fixed: [turns[1].id],
    regressed: [turns[0].id],
  });
  await expect(ask([], { ...before, verified: true })).rejects.toThrow("with --env");
  await expect(ask([], { ...before, turns: [] })).rejects.toThrow("none of these");
  await expect(ask([], {})).rejects.toThrow("not one of");
});
