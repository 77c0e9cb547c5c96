import {
  applyEdits,
  matchesFilter,
  parseFilter,
  parseTrace,
  revise,
  runDigest,
  stepCalls,
} from "@tracemend/core";
import { describe, expect, test } from "vitest";
import { fixesIn, proposeLike } from "../index.js";

let count = 0;
const call = (name, given = {}, observation = "ok") => ({ action: { name, arguments: given }, observation });
const run = (task, steps, more = {}) => parseTrace({ id: `run-${count++}`, task, steps, ...more });
const tool = (name, ...keys) => ({
  name,
  parameters: { type: "object", properties: Object.fromEntries(keys.map((key) => [key, {}])) },
});

function rewritten(trace, step, value, field = step === null ? "final_answer" : "action") {
  const original = (step === null ? trace.finalAnswer : trace.steps[step].field(field)).text;
  const text = typeof value === "string" ? value : JSON.stringify(value.action);
  return { trace, edits: [{ op: "replace", step, field, original, text }] };
}

/** The trace after the proposal, or undefined. The filter of some fix must find each trace that gets one. */
function mended(correction, trace) {
  const fixes = fixesIn(correction);
  const proposal = proposeLike(trace, fixes);
  if (!proposal) return undefined;
  expect(fixes.some(({ filter }) => matchesFilter(parseFilter(filter), trace, {}))).toBe(true);
  return applyEdits(trace, proposal.edits).trace;
}
const calls = (correction, trace) =>
  mended(correction, trace)?.steps.flatMap((step) =>
    stepCalls(step).map(({ call: made }) =>
      `${made.name} ${made.arguments}`.replace(/(?<=[:,{[])\s+|\s+(?=[}\]])/g, ""),
    ),
  );

describe("a renamed argument", () => {
  const source = run("Order A-1001", [call("get", { id: "A-1001" }, "Error: no order_id")]);
  const fix = rewritten(source, 0, call("get", { order_id: "A-1001" }));

  test("is renamed in each call, with the other trace's own value, even in a run that passed", () => {
    const target = run("Two", [call("get", { id: "B-2", full: true }), call("get", { id: 7 })], {
      success: true,
    });
    expect(calls(fix, target)).toEqual(['get {"order_id":"B-2","full":true}', 'get {"order_id":7}']);
  });

  test("stays in another tool, in a tool that takes it, and where the agent put it right itself", () => {
    expect(calls(fix, run("x", [call("put", { id: 1 })]))).toBeUndefined();
    const tools = [tool("get", "id", "order_id")];
    expect(calls(fix, run("x", [call("get", { id: 1 })], { tools }))).toBeUndefined();
    expect(calls(fix, run("x", [call("get", { id: 1 }), call("get", { order_id: 1 })]))).toBeUndefined();
    expect(calls(fix, source)).toBeUndefined();
  });

  test.each([
    [{ action: { tool: "get", args: { id: 2 } } }, '{"tool":"get","args":{"order_id":2}}'],
    [{ action: { function: { name: "get", arguments: '{"id":2}' } } }, '"arguments":"{\\"order_id\\":2}"'],
    [{ action: [call("other").action, call("get", { id: 2 }).action] }, '"arguments":{"order_id":2}}]'],
    [{ tool: "get", tool_input: { id: 2 } }, '"tool_input":{"order_id":2}'],
  ])("keeps the log's spelling of a call: %j", (step, expected) => {
    expect(JSON.stringify(mended(fix, run("x", [step])).source.toJSON())).toContain(expected);
  });

  test("is renamed in every item of a list", () => {
    const legs = (key, ...numbers) => call("book", { legs: numbers.map((number) => ({ [key]: number })) });
    const inList = rewritten(run("a", [legs("no", 1)]), 0, legs("number", 1));
    expect(calls(inList, run("b", [legs("no", 5, 6)]))).toEqual([
      'book {"legs":[{"number":5},{"number":6}]}',
    ]);
  });
});

test("a tool that the list lacks is renamed anywhere, and one that it has only in the very same call", () => {
  const tools = [tool("fetch", "q"), tool("cancel", "q")];
  const gone = rewritten(
    run("Rome", [call("get", { q: "Rome" })], { tools }),
    0,
    call("fetch", { q: "Rome" }),
  );
  const passed = run("Oslo", [call("get", { q: "Oslo" })], { tools, success: true });
  expect(calls(gone, passed)).toEqual(['fetch {"q":"Oslo"}']);

  const cancel = (city) => run(city, [call("cancel", { q: city })], { tools });
  const choice = rewritten(cancel("Rome"), 0, call("fetch", { q: "Rome" }));
  expect(calls(choice, cancel("Oslo"))).toBeUndefined();
  expect(calls(choice, cancel("Rome"))).toEqual(['fetch {"q":"Rome"}']);
});

describe("a wrong value", () => {
  const search = (task, limit, more) => run(task, [call("search", { q: task, limit })], more);
  const setting = rewritten(search("cats", 1000), 0, call("search", { q: "cats", limit: 20 }));

  test("that is a setting is changed in any task, unless the user asked for it or the run passed", () => {
    expect(calls(setting, search("dogs", 1000))).toEqual(['search {"q":"dogs","limit":20}']);
    expect(calls(setting, search("dogs", 50))).toBeUndefined();
    expect(calls(setting, search("1000 dogs", 1000))).toBeUndefined();
    expect(calls(setting, search("dogs", 1000, { success: true }))).toBeUndefined();
  });

  test("that is an amount stays in its own task", () => {
    const book = (task, bags) => run(task, [call("book_flight", { bags })]);
    const amount = rewritten(book("To Rome", 2), 0, call("book_flight", { bags: 0 }));
    expect(calls(amount, book("To Rome", 2))).toEqual(['book_flight {"bags":0}']);
    expect(calls(amount, book("To Oslo", 2))).toBeUndefined();
  });

  const pay = (order, card) => call("pay", { order, card });
  const looked = (cards) => call("cards", {}, cards);
  const source = run("Pay for order_11", [looked("card_1001 gift_2002"), pay("order_11", "card_1001")]);
  const id = rewritten(source, 1, pay("order_11", "gift_2002"));

  test("never takes an id to a run that was not told it, or to another order or task", () => {
    const task = source.task.text;
    expect(calls(id, run(task, [looked("card_1001 gift_2002"), pay("order_11", "card_1001")])).at(-1)).toBe(
      'pay {"order":"order_11","card":"gift_2002"}',
    );
    for (const target of [
      run(task, [looked("card_1001"), pay("order_11", "card_1001")]),
      run(task, [pay("order_11", "card_1001"), looked("card_1001 gift_2002")]),
      run(task, [looked("card_1001 gift_2002"), pay("order_12", "card_1001")]),
      run("Pay order_11 by card", [looked("card_1001 gift_2002"), pay("order_11", "card_1001")]),
    ])
      expect(calls(id, target)).toBeUndefined();
  });

  test("is changed in another task only if the error there is about it", () => {
    const ship = (task, error) => run(task, [call("ship", { speed: "fast" }, `Error: ${error}`)]);
    const fix = rewritten(ship("Ship it fast", "unknown speed"), 0, call("ship", { speed: "express" }));
    expect(calls(fix, ship("Send this fast", "unknown speed"))).toEqual(['ship {"speed":"express"}']);
    expect(calls(fix, ship("Send this fast", "no address"))).toBeUndefined();
  });

  test("that is only spelt wrongly is mended even where the user said it", () => {
    const convert = (task) => run(task, [call("convert", { to: "usd" })]);
    const spelling = rewritten(convert("5 in usd"), 0, call("convert", { to: "USD" }));
    expect(calls(spelling, convert("9 in usd"))).toEqual(['convert {"to":"USD"}']);
  });
});

describe("a deleted call", () => {
  const deleted = (trace, step) => ({ trace, edits: [{ op: "delete", step }] });

  test("goes in other runs of the task that did not pass", () => {
    const cancel = (task, id, more) => run(task, [call("look"), call("cancel", { id })], more);
    const fix = deleted(cancel("About XY123", "XY123"), 1);
    expect(calls(fix, cancel("About XY123", "XY123"))).toEqual(["look {}"]);
    expect(calls(fix, cancel("About XY123", "XY999"))).toBeUndefined();
    expect(calls(fix, cancel("Cancel XY123", "XY123"))).toBeUndefined();
    expect(calls(fix, cancel("About XY123", "XY123", { success: true }))).toBeUndefined();
  });

  test("goes in any task if nobody asked for it, but not if it was only a repeat", () => {
    const push = { action: "git push --force", observation: "" };
    const list = { action: "ls", observation: "a" };
    expect(mended(deleted(run("a", [list, push]), 1), run("b", [push, list])).steps).toHaveLength(1);
    expect(fixesIn(deleted(run("a", [call("save"), call("save")]), 1))).toEqual([]);
  });
});

describe("a replaced phrase", () => {
  const answering = (answer, task = "Hi") => run(task, [], { final_answer: answer });
  const answer = (correction, trace) => mended(correction, trace)?.finalAnswer.text;

  test("is replaced where it stands as whole words, and a single word only among its neighbours", () => {
    const source = answering("Your refund will arrive soon. You can call us at any time of the day.");
    const fix = rewritten(
      source,
      null,
      "Your refund will arrive soon. You cannot call us at any time of the day.",
    );
    expect(answer(fix, answering("Done. You can call me. We can go."))).toBe(
      "Done. You cannot call me. We can go.",
    );
    expect(answer(fix, answering("You can caller. You can go."))).toBeUndefined();
  });

  test("carries no name or amount of its own trace", () => {
    const said = (name, amount) =>
      `Thank you, ${name}, for waiting so long. Your total is ${amount} dollars.`;
    const source = answering(said("John", 30), "I am Jane");
    const fix = rewritten(source, null, said("Jane", 30));
    expect(answer(fix, answering(said("John", 9), "Jane here"))).toBe(said("Jane", 9));
    expect(answer(fix, answering(said("John", 30), "I am John"))).toBeUndefined();
    expect(fixesIn(rewritten(source, null, said("John", 25)))).toEqual([]);
  });

  test("is replaced in a command, as text or as an argument", () => {
    const text = (command) => run(command, [{ action: command, observation: "" }]);
    const inText = rewritten(text("npm install left-pad"), 0, "pnpm install left-pad");
    expect(mended(inText, text("cd a && npm install zod")).steps[0].field("action").text).toBe(
      "cd a && pnpm install zod",
    );
    expect(mended(inText, text("pnpm install zod"))).toBeUndefined();
    const bash = (command) => call("bash", { command });
    const inArgument = rewritten(run("a", [bash("npm install left-pad")]), 0, bash("pnpm install left-pad"));
    expect(calls(inArgument, run("b", [bash("npm install zod")]))).toEqual([
      'bash {"command":"pnpm install zod"}',
    ]);
  });
});

test("a corruption, a repair that failed, and an edited result hold no fix", () => {
  const trace = run("a", [call("get", { id: 1 }, "It is here now, at last")]);
  const fix = rewritten(trace, 0, call("get", { key: 1 }));
  const digest = runDigest(revise(trace, fix.edits).revision);
  const replay = { run: digest, status: "replayed", calls: 1, verdict: { passed: false, reward: 0 } };
  expect(fixesIn(fix)).toHaveLength(1);
  expect(fixesIn({ ...fix, intent: "corrupt" })).toEqual([]);
  expect(fixesIn({ ...fix, replay })).toEqual([]);
  expect(fixesIn(rewritten(trace, 0, "It is there now, at last", "observation"))).toEqual([]);
});

test("the retry of a mended call is left alone, and a call for something else is mended", () => {
  const pay = (order, more, result) => call("pay", { order, ...more }, result);
  const source = run("Pay A-1001", [pay("A-1001", { sum: 5 }, "Error: no such argument")]);
  const fix = rewritten(source, 0, pay("A-1001", { amount: 5 }));
  const tries = [
    pay("B-2002", { sum: 5 }, "Error: no such argument"),
    pay("B-2002", { sum: 6 }, "Error: no such argument"),
    pay("C-3003", { sum: 7 }, "Error: no such argument"),
  ];
  const { edits } = proposeLike(run("Pay B-2002 and C-3003", tries), fixesIn(fix));
  expect(edits.map(({ step }) => step)).toEqual([0, 2]);
});
