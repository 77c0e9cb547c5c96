import { applyEdits, editOptions, Json, parseTrace } from "@tracemend/core";
import { expect, test } from "vitest";
import { diagnose } from "./diagnosis.js";
import { editedActions, take } from "./offers.js";
import { Session } from "./session.js";

/** The steps of a run after all the offers of its expected calls are taken. */
function withExpected(steps, expected, options = {}) {
  const trace = parseTrace({ task: "Do it.", steps, expected_actions: expected, reward: 0 });
  const session = new Session({ trace, options: editOptions(options) });
  const offers = diagnose(session.subject, []).expected.flatMap(({ offer }) => offer ?? []);
  for (const offer of offers) session.change(take(session.draft, trace, offer), "");
  expect(session.review.faults).toEqual([]);
  const edited = editedActions(session.review.revision);
  expect(offers.filter(({ actions }) => !actions.every((action) => edited.has(action)))).toEqual([]);
  return applyEdits(trace, session.review.value.edits).trace.source.get("steps").toString();
}

const SPELLINGS = {
  "name and arguments": (name, given) => ({ action: { name, arguments: given } }),
  "tool and args": (tool, args) => ({ action: { tool, args } }),
  "quoted arguments": (name, given) => ({ action: { function: { name, arguments: JSON.stringify(given) } } }),
  "a list": (name, given) => ({ tool_calls: [{ name, arguments: given }] }),
  "two fields": (tool, args) => ({ tool, args }),
};

test.each(Object.entries(SPELLINGS))(
  "a taken call keeps the spelling with %s, and the order of keys",
  (_, spell) => {
    const expected = [
      { name: "book", arguments: { time: 19, guests: 4 } },
      { name: "send_mail", arguments: { to: "Ada" } },
    ];
    expect(withExpected([spell("book", { guests: 2, time: 19 })], expected)).toBe(
      JSON.stringify([spell("book", { guests: 4, time: 19 }), spell("send_mail", { to: "Ada" })]),
    );
  },
);

test("of several calls to one tool, only the wrong one changes, and a new call has no other's id", () => {
  const cancel = (id, order) => ({ id, name: "cancel", arguments: { order } });
  const steps = [{ action: cancel("a", 1), action2: cancel("b", 2) }, { action: cancel("c", 5) }];
  const expected = [1, 3, 5, 6].map((order) => ({ name: "cancel", arguments: { order } }));
  expect(JSON.parse(withExpected(steps, expected))).toEqual([
    { action: cancel("a", 1), action2: cancel("b", 3) },
    steps[1],
    { action: { name: "cancel", arguments: { order: 6 } } },
  ]);
});

test("a missing change goes before the later ones that were made, and keeps its digits", () => {
  const call = (name, given = {}) => ({ name, arguments: given });
  const expected = [call("cancel", { id: Json.parse("12345678901234567890") }), call("book")];
  const record = Json.from({
    task: "Rebook.",
    steps: [{ action: call("book") }],
    expected_actions: expected,
  });
  const trace = parseTrace(record);
  const [{ offer }] = diagnose({ trace, options: editOptions() }, []).expected;
  expect(offer).toMatchObject({
    step: 0,
    boxes: [{ text: expect.stringContaining("12345678901234567890") }],
  });
});

test.each([{ editableFields: ["thought"] }, { intent: "corrupt" }])(
  "under %j no call is offered",
  (options) => {
    const steps = [{ action: { name: "book", arguments: { guests: 2 } } }];
    expect(withExpected(steps, [{ name: "book", arguments: { guests: 4 } }], options)).toBe(
      JSON.stringify(steps),
    );
  },
);

test("a passing run's text commands can be taken, in the place of a step or before it", () => {
  const runOf = (...steps) => parseTrace({ task: "Count.", steps });
  const trace = runOf("wc -w a.txt");
  const session = new Session({ trace, options: editOptions() });
  const { rows } = diagnose(session.subject, [runOf("cd notes", "wc -l a.txt")]).comparison;
  for (const { offer } of rows.get(0)) session.change(take(session.draft, trace, offer), "");
  expect(session.review.value.edits).toMatchObject([
    { op: "insert", step: 0, text: '"cd notes"' },
    { op: "replace", step: 0, text: "wc -l a.txt" },
  ]);
});
