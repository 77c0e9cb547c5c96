import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseTrace } from "../formats/parse-trace.js";
import { traceFacts, workFacts } from "./facts.js";
import { matchesFilter } from "./matches.js";
import { conditionText, FilterError, parseFilter } from "./parse-filter.js";

const call = (name, observation) => ({ action: { name, arguments: {} }, observation });
const traces = [
  {
    id: "a",
    task_id: 7,
    task: "Refund the kettle.",
    success: false,
    reward: 0,
    model: "Small-1",
    steps: [call("get_order", "Order #W_12 is out of stock."), call("refund", "Error: no such order")],
  },
  { id: "b", task_id: 7, task: "Refund it.", success: true, reward: 1, steps: [call("refund", "done")] },
  { id: "c", task: "统计文件行数", reward: 0.5, steps: [{ action: "wc -l x", observation: "Error: none" }] },
].map((record) => parseTrace(record));

const matching = (text) =>
  traces
    .filter((trace) => matchesFilter(parseFilter(text), trace, { file: `runs/${trace.id}.jsonl` }))
    .map(({ id }) => id)
    .join("");

describe("a filter", () => {
  test.each([
    ["", "abc"],
    ["outcome=failure", "a"],
    ["Outcome == FAILURE, unknown", "ac"],
    ["outcome!=success", "ac"],
    ["reward<1", "ac"],
    ["reward>=0.5", "bc"],
    ["reward>-1 and reward<=0", "a"],
    ["steps>1", "a"],
    ["task=7 tool=refund", "ab"],
    ["tool!=get_order", "bc"],
    ["failed_call=*", "ac"],
    ["-failed_call=*", "b"],
    ["failed_call=wc", "c"],
    ["model~small", "a"],
    ["file=b.jsonl", "b"],
    ["id=c or id=a outcome=success", "c"],
    ["(id=c or id=a) not outcome=unknown", "a"],
    ['"out of sto"', "a"],
    ['"of out"', ""],
    ["#w_12", "a"],
    ["ettle", ""],
    ["文件", "c"],
    ["status=todo", "abc"],
  ])("%j finds %j", (text, ids) => expect(matching(text)).toBe(ids));

  test.each([
    ["outcme=failure", 0, "Did you mean outcome?"],
    ["steps>1 outcome=failed", 8, "success, failure, unknown"],
    ["outcome:failure", 0, "Write outcome=failure."],
    ["steps>many", 0, '"many" is not a number'],
    ["tool>1", 0, "tool is not a number"],
    ["tool=", 0, "has no value"],
    ["(id=a", 5, "not closed"],
    ["id=a)", 4, "closes nothing"],
    ['"open', 0, "not closed"],
    ["id=a or", 7, "is missing"],
    ["(".repeat(30), 21, "nested too deeply"],
  ])("%j is refused with its place", (text, position, words) => {
    expect(() => parseFilter(text)).toThrow(
      expect.objectContaining({ position, message: expect.stringContaining(words) }),
    );
  });

  test("can ask for any value", () => {
    fc.assert(
      fc.property(fc.string({ minLength: 1 }), (id) => {
        const filter = parseFilter(`(${conditionText("id", id)}) or id=other`);
        expect(matchesFilter(filter, { ...traces[0], id })).toBe(true);
        expect(matchesFilter(filter, { ...traces[0], id: `${id}x` })).toBe(false);
      }),
    );
  });

  test("is understood or refused, whatever is typed", () => {
    const piece = fc.constantFrom(
      "id",
      "steps",
      "=",
      "!",
      "<",
      "~",
      "(",
      ")",
      '"',
      ",",
      " ",
      "-",
      "or",
      "1",
      "*",
    );
    fc.assert(
      fc.property(fc.array(piece), (pieces) => {
        try {
          expect(matching(pieces.join(""))).toMatch(/^a?b?c?$/);
        } catch (error) {
          expect(error).toBeInstanceOf(FilterError);
        }
      }),
    );
  });
});

test("runs of one prompt share a task where the log names none", () => {
  const [one, two, other] = [
    ["Go.", "x"],
    ["Go.", "y"],
    ["Stop.", "x"],
  ].map(([task, step]) => traceFacts(parseTrace({ task, steps: [step] })).task);
  expect([one === two, one === other]).toEqual([true, false]);
});

test("a submission's labels are facts", () => {
  const labels = {
    outcome: "partial",
    steps: [{ step: 0, valid: false, efficient: true, errorType: "typo" }],
  };
  expect(workFacts({ annotator: "a", edits: [{ writer: "environment" }], labels })).toEqual({
    annotator: "a",
    label: ["partial", "invalid", "typo"],
    status: "labelled",
  });
});

test("a refused edit and a call that the user rejected are failed calls", () => {
  const steps = [
    { action: "edit 3:4", observation: "Your proposed edit has introduced new syntax error(s)." },
    call("shell", "exec command rejected by user"),
    call("read", "fine"),
  ];
  expect(traceFacts(parseTrace({ task: "Mend it.", steps })).failed_call).toEqual(["edit", "shell"]);
});
